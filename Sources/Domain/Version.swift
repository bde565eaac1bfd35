/// The version of Transit. The Makefile reads it from this line.
package let transitVersion: String = "1.2.0"
