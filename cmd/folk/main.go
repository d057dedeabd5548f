// Folk runs, checks and measures Folkwork scenarios.
package main

import "github.com/folkwork/folkwork/internal/cli"

func main() { cli.Process(cli.Main) }
