project_name: "Lantern"
statuses: ["To Do", "In Progress", "Done"]
task_prefix: "lan"
