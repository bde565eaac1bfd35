/// The version of Transit. The Makefile reads it from this line.
package let transitVersion: String = "2.0.0"
