// Folk-cluster runs Folkwork's studies on many machines, through a Temporal server.
package main

import (
	"github.com/folkwork/folkwork/internal/cli"
	"github.com/folkwork/folkwork/internal/cluster"
)

func main() { cli.Process(cluster.Main) }
