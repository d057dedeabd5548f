// Folk runs, checks and measures Folkwork scenarios.
package main

import (
	"os"

	"github.com/folkwork/folkwork/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) }
