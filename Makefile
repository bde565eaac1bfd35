PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*transitVersion: String = "\(.*\)"/\1/p' Sources/Domain/Version.swift)
BINARY := .build/release/transit
# A static program starts in less than half the time. LINK=--static-swift-stdlib leaves the C libraries shared.
LINK ?= -Xswiftc -static-executable
# The first two options leave out the compiler's checks of its own work, which take a sixth of its time. Without the third, a
# command spends a third of its time looking types up by their names.
FRONTEND := -sil-verify-none -disable-llvm-verify -disable-concrete-type-metadata-mangled-name-accessors
# With lld, the parts of the runtime that Transit never calls are left out without a warning about them.
RELEASE := -c release -debug-info-format none $(FRONTEND:%=-Xswiftc -Xfrontend -Xswiftc %) $(LINK) \
	$(if $(shell command -v ld.lld),-Xswiftc -use-ld=lld) $(SWIFT_FLAGS)
QUICK_BINARY := .build/debug/transit
QUICK := -debug-info-format none $(SWIFT_FLAGS)
SWIFT_FILES := Package.swift Sources Tests
PYTHON_PACKAGES := mcp==2.4.1 openai-codex-cli-bin==0.173.0 playwright==1.66.1 ruff==0.17.8
# Only the Claude Code program inside it is used, so its dependencies are left out.
CLAUDE_PACKAGE := claude-agent-sdk==0.2.205
VENV := .build/venv
VIEWS := Sources/MCP/Views
TSC := tsc --allowJs --checkJs --noEmit --strict --target es2020 --lib es2020,dom,dom.iterable
ROOT = $(DESTDIR)$(PREFIX)
DIST := .build/dist

# A need is PACKAGE=PROBE: the Debian package, and a file or a command that shows it is there.
BUILD_NEEDS := libncursesw5-dev=/usr/include/curses.h libutf8proc-dev=/usr/include/utf8proc.h \
	libcmark-gfm-dev=/usr/include/cmark-gfm.h libcmark-gfm-extensions-dev=/usr/include/cmark-gfm-core-extensions.h \
	libyaml-dev=/usr/include/yaml.h git=git
TEST_NEEDS := $(BUILD_NEEDS) tmux=tmux jq=jq strace=strace taskwarrior=task procps=pgrep zsh=zsh fish=fish man-db=man bat=batcat \
	gh=gh git-lfs=git-lfs git-crypt=git-crypt gnupg=gpg gpg-agent=gpg-agent pinentry-curses=pinentry-curses openssh-client=ssh-keygen \
	ncurses-term=/usr/share/terminfo/x/xterm-direct tzdata=/usr/share/zoneinfo/Europe/Berlin

# Installs what is missing with apt-get. Where there is none, it says what to install.
define provide
@missing=; for need in $(1); do probe=$${need#*=}; \
  [ -e "$$probe" ] || command -v "$$probe" >/dev/null || missing="$$missing $${need%%=*}"; done; \
[ -z "$$missing" ] && exit 0; \
command -v apt-get >/dev/null || { echo "Install your system's packages for:$$missing (Debian's names)." >&2; exit 1; }; \
echo "Installing:$$missing"; [ "$$(id -u)" = 0 ] || sudo=sudo; \
$$sudo apt-get update -qq; $$sudo env DEBIAN_FRONTEND=noninteractive \
  apt-get -o DPkg::Lock::Timeout=300 install -y -qq --no-install-recommends $$missing
endef

.PHONY: help build run demo test test-quick test-interop stress bench docs lint lint-fix install uninstall dist \
	test-apps test-install test-ssh test-build quick-build golden pictures clean python-tools
.NOTPARALLEL:

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1\t\2/p' Makefile | expand -t 15

build: ## Build the release binary, which needs no library to run
	$(call provide,$(BUILD_NEEDS))
	@.ci/check-imports
	swift build --product transit $(RELEASE)

# The build without optimisation takes less than half the time, and the tests use it too.
quick-build:
	$(call provide,$(BUILD_NEEDS))
	swift build --product transit $(QUICK)

# It starts outside this checkout, so that the board does not offer to make a project of it.
run: quick-build ## Open the board
	@cd / && $(abspath $(QUICK_BINARY))

demo: quick-build ## Open the board on sample data
	@$(QUICK_BINARY) demo

test-build:
	$(call provide,$(TEST_NEEDS))
	@.ci/check-imports
	swift build --build-tests $(QUICK)

test: test-build ## Run the tests, in real terminals and with real git
	swift test --skip-build --filter 'UnitTests|GitKitTests|EndToEndTests'

test-quick: ## Run only the tests that need no other process; ONLY=InboxTests runs one suite
	$(call provide,$(BUILD_NEEDS))
	swift test $(QUICK) --filter 'UnitTests.*$(ONLY)'

golden: test-build ## Record the golden screens and imports anew; read the difference before you commit it
	RECORD_GOLDEN=1 swift test --skip-build --filter 'GoldenScreenTests|ImportSourceTests'

python-tools:
	$(call provide,python3=python3)
	$(call provide,$(shell python3 -c 'import ensurepip' 2>/dev/null || echo python3-venv=/nonexistent))
	[ -x $(VENV)/bin/pip ] || python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check $(PYTHON_PACKAGES)

test-interop: build python-tools ## Drive the MCP server with the official Python SDK, Codex and Claude Code
	$(call provide,tmux=tmux)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --no-deps $(CLAUDE_PACKAGE)
	$(VENV)/bin/python Tests/Interop/sdk_client.py $(abspath $(BINARY))
	$(VENV)/bin/python -B Tests/Interop/codex_loop.py $(abspath $(BINARY))
	$(VENV)/bin/python -B Tests/Interop/codex_hooks.py $(abspath $(BINARY))
	$(VENV)/bin/python -B Tests/Interop/claude_loop.py $(abspath $(BINARY))
	$(VENV)/bin/python -B Tests/Interop/claude_stalls.py $(abspath $(BINARY))
	$(VENV)/bin/python -B Tests/Interop/queue_to_merge.py $(abspath $(BINARY))

test-apps: build python-tools ## Drive the MCP Apps views in Chromium
	$(call provide,chromium=chromium fonts-dejavu-core=/usr/share/fonts/truetype/dejavu)
	TRANSIT_BINARY=$(abspath $(BINARY)) $(VENV)/bin/python -B -m unittest discover --start-directory Tests/Apps

# It stands apart from `make test` because Debian starts the ssh service when it installs the package.
test-ssh: test-build ## Sync and serve MCP through a real sshd; installs openssh-server
	$(call provide,openssh-server=/usr/sbin/sshd openssh-client=/usr/bin/ssh)
	swift test --skip-build --filter SSHTests

test-install: dist test-build ## Install from the .deb, the tarball and a clone of HEAD, and run each
	TRANSIT_DIST=$(abspath $(DIST)) swift test --skip-build --filter InstallTests

stress: build test-build ## Kill, corrupt and fuzz the release binary; SCALE=10 runs a tenth
	TRANSIT_BINARY=$(abspath $(BINARY)) STRESS_PERCENT=$(or $(SCALE),100) swift test --skip-build --filter StressTests

bench: build ## Time the release binary beside Taskwarrior, and beside another with BESIDE=PATH
	$(call provide,taskwarrior=task bat=batcat)
	swift build --product Floor $(RELEASE)
	swift build --product Bench $(RELEASE)
	.build/release/Bench $(abspath $(BINARY)) $(ONLY)

docs: quick-build ## Generate the reference for commands, intents and keys
	for page in commands intents keys; do $(QUICK_BINARY) reference $$page > docs/$$page.md; done

pictures: build python-tools ## Make the manual's recording and pictures from the release binary
	$(call provide,tmux=tmux ncurses-term=/usr/share/terminfo/t/tmux-direct xterm=xterm xvfb=xvfb-run xauth=xauth imagemagick=/usr/bin/import bat=batcat chromium=chromium \
	  fonts-dejavu-core=/usr/share/fonts/truetype/dejavu)
	swift build --product Pictures $(QUICK)
	TRANSIT_BINARY=$(abspath $(BINARY)) xvfb-run -a -s '-screen 0 1600x1000x24' .build/debug/Pictures
	$(VENV)/bin/python -B Tests/Apps/picture.py $(abspath $(BINARY)) docs/chat.png

lint: python-tools ## Check the formatting, and the types of the JavaScript
	$(call provide,eslint=eslint node-typescript=tsc)
	NODE_PATH=/usr/share/nodejs eslint --format unix $(VIEWS) Tests/Apps
	for view in cards summary created; do $(TSC) $(VIEWS)/host.js $(VIEWS)/parts.js $(VIEWS)/$$view.js || exit; done
	$(TSC) Tests/Apps/host.js
	$(VENV)/bin/ruff check Tests
	$(VENV)/bin/ruff format --check Tests
	swift format lint --strict --parallel --recursive $(SWIFT_FILES)

lint-fix: python-tools ## Format the code
	$(VENV)/bin/ruff format Tests
	swift format --in-place --parallel --recursive $(SWIFT_FILES)

INSTALLED := bin/transit share/man/man1/transit.1 share/bash-completion/completions/transit \
	share/zsh/site-functions/_transit share/fish/vendor_completions.d/transit.fish share/doc/transit/notices
# The binary holds these libraries, whose licences ask that their notices go with it.
LINKED := libutf8proc-dev libcmark-gfm-dev libyaml-dev libncurses-dev libc6-dev libstdc++6

# Under sudo, Swift is seldom on the path: then it installs what `make build` left.
install: $(if $(shell command -v swift),build,$(BINARY)) ## Install the binary, man page and completions (PREFIX, DESTDIR)
	@umask 022 && for file in $(INSTALLED); do mkdir -p "$(ROOT)/$$(dirname $$file)"; done
	@install -s -m 755 $(BINARY) "$(ROOT)/bin/transit"
	@umask 022 && $(BINARY) reference man > "$(ROOT)/share/man/man1/transit.1"
	@umask 022 && $(BINARY) completions bash > "$(ROOT)/share/bash-completion/completions/transit"
	@umask 022 && $(BINARY) completions zsh > "$(ROOT)/share/zsh/site-functions/_transit"
	@umask 022 && $(BINARY) completions fish > "$(ROOT)/share/fish/vendor_completions.d/transit.fish"
	@umask 022 && for name in $(LINKED); do echo "== $$name"; \
	  cat /usr/share/doc/$$name/copyright || echo "See its own distribution."; done > "$(ROOT)/share/doc/transit/notices"
	@echo "Installed $(ROOT)/bin/transit, with its man page and completions."

uninstall: ## Remove what install put in place; your tasks stay
	for file in $(INSTALLED); do rm -f "$(ROOT)/$$file"; done

dist: TREE = transit-$(VERSION)-linux-$(shell uname -m)
dist: DEB = $(DIST)/debian/transit
dist: build ## Build a tarball and a .deb in .build/dist
	rm -rf $(DIST)
	$(MAKE) install DESTDIR=$(DIST)/$(TREE) PREFIX=
	tar -C $(DIST) --owner=0 --group=0 -czf $(DIST)/$(TREE).tar.gz $(TREE)
	umask 022 && mkdir -p $(DEB)/DEBIAN && mv $(DIST)/$(TREE) $(DEB)/usr
	mv $(DEB)/usr/share/zsh/site-functions $(DEB)/usr/share/zsh/vendor-completions
	gzip -9n $(DEB)/usr/share/man/man1/transit.1
	printf '%s\n' \
	  'Package: transit' 'Version: $(VERSION)' "Architecture: $$(dpkg --print-architecture)" \
	  'Maintainer: Transit maintainers <transit@localhost>' "Installed-Size: $$(du -sk $(DEB)/usr | cut -f1)" \
	  'Depends: ncurses-base, git (>= 1:2.34)' 'Section: utils' 'Priority: optional' \
	  'Description: terminal kanban for one person and their coding agents' \
	  ' A full-screen board, a command line and an MCP server over JSON files' ' that sync through any git remote.' \
	  > $(DEB)/DEBIAN/control
	dpkg-deb --root-owner-group --build $(DEB) $(DIST)
	rm -rf $(DIST)/debian

clean: ## Remove all build products
	rm -rf .build
