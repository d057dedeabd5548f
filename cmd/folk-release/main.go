// Folk-release builds the release archives and the NuGet package. Run it in the repository's root:
//
//	go run ./cmd/folk-release [flags] [SYSTEM ...]
//
// A system is written as linux/amd64 is, and by default they are all built. An archive has the C
// library if this machine has a C compiler for its system. The NuGet package needs dotnet.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/folkwork/folkwork/internal/notices"
)

// A release is one call of the command.
type release struct {
	version, out string
	trimPaths    bool
	// stage is a folder for what is built, until it is packed.
	stage string
}

func main() {
	log.SetFlags(0)
	var r release
	flag.StringVar(&r.version, "version", "0.1.0", "the `version` that the files are named for")
	flag.StringVar(&r.out, "out", "dist", "the `folder` to write to")
	flag.BoolVar(&r.trimPaths, "trimpath", true, "leave this machine's paths out; without it, earlier builds are reused")
	flag.Parse()
	if err := r.build(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func (r *release) build(names []string) (err error) {
	chosen, err := systemsNamed(names)
	if err != nil {
		return err
	} else if !regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`).MatchString(r.version) {
		return fmt.Errorf("%q is not a version such as 1.2.0 or 1.2.0-beta", r.version)
	} else if _, err := os.Stat(header); err != nil {
		return errors.New("run this command in the repository's root")
	}
	if r.stage, err = os.MkdirTemp("", "folk-release"); err != nil {
		return err
	}
	defer os.RemoveAll(r.stage)
	if err := os.MkdirAll(r.out, 0o777); err != nil {
		return err
	}
	if _, err := output(nil, "go", "generate", "./internal/wasmfile"); err != nil {
		return err
	}
	for _, s := range chosen {
		if err := r.archive(s); err != nil {
			return err
		}
	}
	return r.nuget()
}

// nuget packs the C# library, with the C library of each system that has been built.
func (r *release) nuget() error {
	if _, err := exec.LookPath("dotnet"); err != nil {
		fmt.Println("no NuGet package, since dotnet is not on PATH")
		return nil
	}
	project := filepath.Join(r.stage, "dotnet") // a copy, since dotnet builds beside the source
	if err := os.CopyFS(project, os.DirFS("bindings/dotnet/Folkwork")); err != nil {
		return err
	} else if err := writeNotices(filepath.Join(project, notices.Name), "./cmd/libfolk", []string{"CGO_ENABLED=1"}); err != nil {
		return err
	}
	_, err := output(nil, "dotnet", "pack", project, "--output", r.out, "--disable-build-servers",
		"-p:Version="+r.version, "-p:Runtimes="+r.runtimes(), "-p:NuGetAudit=false", "-p:DebugType=none")
	if err == nil {
		fmt.Println(filepath.Join(r.out, "Folkwork."+r.version+".nupkg"))
	}
	return err
}

// output runs a program with further environment variables, and returns what it prints.
func output(env []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, printed)
	}
	return string(printed), nil
}
