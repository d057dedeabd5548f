//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A lab finds and runs the programs that are compared.
type lab struct {
	maps, warthog, cdpp, cadmium, mason string // as the user gave them
	stderr                              io.Writer

	bench, scratch string // folders: this module's, and a temporary one
	servers        []func() error
	versions       []string
}

func (l *lab) open() (err error) {
	for _, program := range []*string{&l.warthog, &l.cdpp, &l.cadmium, &l.mason} {
		if *program != "" {
			if *program, err = locate(*program); err != nil {
				return err
			}
		}
	}
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/folkwork/folkwork/bench").Output()
	if err != nil {
		return fmt.Errorf("it must be run in bench/: %w", err)
	}
	l.bench = strings.TrimSpace(string(dir))
	l.scratch, err = os.MkdirTemp("", "folk-compare")
	return err
}

// locate returns a path to a program that holds in any folder.
func locate(program string) (string, error) {
	path, err := exec.LookPath(program)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

func (l *lab) close() { os.RemoveAll(l.scratch) }

func (l *lab) write(name string, text []byte) error {
	return os.WriteFile(filepath.Join(l.scratch, name), text, 0o666)
}

// A finished is a program that has run.
type finished struct {
	output          []byte
	cpu, wall, peak float64 // seconds, and bytes
}

// execute runs a program in the temporary folder.
func (l *lab) execute(program string, args ...string) (finished, error) {
	var complaints bytes.Buffer
	cmd, start := exec.Command(program, args...), time.Now()
	cmd.Dir, cmd.Stderr = l.scratch, &complaints
	output, err := cmd.Output()
	if err != nil {
		return finished{}, fmt.Errorf("%s: %w\n%s", program, err, &complaints)
	}
	state := cmd.ProcessState
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return finished{output, (state.UserTime() + state.SystemTime()).Seconds(), time.Since(start).Seconds(), peak}, nil
}

// folk returns the path of the folk command, which it builds on first use.
func (l *lab) folk() (string, error) {
	path := filepath.Join(l.scratch, "folk")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	_, err := l.execute("go", "build", "-C", filepath.Dir(l.bench), "-o", path, "./cmd/folk")
	return path, err
}

// python returns FOLK_PYTHON, or else one that it installs in the user's cache.
func (l *lab) python() (string, error) {
	if python := os.Getenv("FOLK_PYTHON"); python != "" {
		return python, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	home := filepath.Join(cache, "folkwork", "python")
	python := filepath.Join(home, "bin", "python")
	if exec.Command(python, "-c", "import mesa, simpy, networkx").Run() == nil {
		return python, nil
	}
	fmt.Fprintln(l.stderr, "installing Mesa and SimPy in", home)
	if _, err := l.execute("micromamba", "create", "-y", "-q", "-p", home, "-c", "conda-forge", "mesa=3.3.1", "simpy=4.1.2", "networkx"); err != nil {
		return "", fmt.Errorf("install micromamba, or set FOLK_PYTHON to a Python that has mesa, simpy and networkx: %w", err)
	}
	return python, nil
}

// inPython starts one of the models in peers/.
func (l *lab) inPython(model string, params map[string]any) (*side, error) {
	python, err := l.python()
	if err != nil {
		return nil, err
	}
	return l.serve(params, python, "-B", filepath.Join(l.bench, "peers", "serve.py"), model)
}

// serve starts a program that speaks as peers/serve.py does. Its side is named by the
// first word of its version.
func (l *lab) serve(params map[string]any, program string, args ...string) (*side, error) {
	cmd := exec.Command(program, args...)
	// Idle threads of NumPy's would count against the peer.
	cmd.Env, cmd.Stderr = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1"), l.stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	l.servers = append(l.servers, func() error { return errors.Join(in.Close(), cmd.Wait()) })
	requests, replies := json.NewEncoder(in), json.NewDecoder(out)
	var hello struct{ Version string }
	if err := replies.Decode(&hello); err != nil {
		return nil, fmt.Errorf("%s did not give its version: %w", program, err)
	}
	l.met(hello.Version)
	name, _, _ := strings.Cut(hello.Version, " ")
	return &side{name: name, run: func(seed uint64) (r result, err error) {
		if err = requests.Encode(map[string]any{"seed": seed, "params": params}); err == nil {
			err = replies.Decode(&r)
		}
		return r, err
	}}, nil
}

func (l *lab) stopServers() (err error) {
	for _, stop := range l.servers {
		err = errors.Join(err, stop())
	}
	l.servers = nil
	return err
}

// met notes the version of a peer.
func (l *lab) met(version string) {
	if version != "" && !slices.Contains(l.versions, version) {
		l.versions = append(l.versions, version)
	}
}

// describe names the machine, and the versions of what has run.
func (l *lab) describe() string {
	machine := fmt.Sprintf("%d cores", runtime.NumCPU())
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if name := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); name != nil {
		machine += ", " + string(name[1])
	}
	versions := append([]string{"Go " + strings.TrimPrefix(runtime.Version(), "go")}, l.versions...)
	return fmt.Sprintf("Measured on %s (%s/%s), with %s.", machine, runtime.GOOS, runtime.GOARCH, strings.Join(versions, "; "))
}
