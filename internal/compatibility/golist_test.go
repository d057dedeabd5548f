package compatibility_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/folkwork/folkwork"

func goList(t *testing.T, args ...string) []string {
	cmd := exec.Command("go", append([]string{"list"}, args...)...)
	cmd.Dir, cmd.Stderr = "../..", os.Stderr
	out, err := cmd.Output()
	check(t, err)
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

// publicPackages returns those that another module can import, from the compiler's own export data.
func publicPackages(t *testing.T) (public []*types.Package) {
	var paths []string
	for _, path := range goList(t, "-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, "./...") {
		if !strings.Contains(path, "/internal/") {
			paths = append(paths, path)
		}
	}
	files := map[string]string{}
	for _, line := range goList(t, append([]string{"-export", "-f", "{{.ImportPath}} {{.Export}}"}, paths...)...) {
		path, file, _ := strings.Cut(line, " ")
		files[path] = file
	}
	from := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) })
	for _, path := range paths {
		pkg, err := from.Import(path)
		check(t, err)
		public = append(public, pkg)
	}
	return public
}

// A goLister writes a line for each thing that a program can come to depend on in a package.
type goLister struct {
	pkg   *types.Package
	lines []string
}

func goNames(t *testing.T) (lines []string) {
	for _, pkg := range publicPackages(t) {
		l := goLister{pkg: pkg}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				l.object(object)
			}
		}
		lines = append(lines, l.lines...)
	}
	for _, line := range lines {
		if strings.Contains(line, "internal/") {
			t.Errorf("an internal type shows in the public API: %s", line)
		}
	}
	return lines
}

func shortPath(pkg *types.Package) string {
	return strings.TrimPrefix(strings.TrimPrefix(pkg.Path(), module+"/"), "github.com/folkwork/")
}

func (l *goLister) add(format string, args ...any) {
	l.lines = append(l.lines, "go "+shortPath(l.pkg)+": "+fmt.Sprintf(format, args...))
}

// limit matches the constants whose values may be raised.
var limit = regexp.MustCompile(`^(Max|Default|All)[A-Z]`)

func (l *goLister) object(object types.Object) {
	switch name := object.Name(); object := object.(type) {
	case *types.Const:
		if limit.MatchString(name) {
			l.add("const %s %s", name, l.text(object.Type()))
		} else {
			l.add("const %s %s = %s", name, l.text(object.Type()), object.Val())
		}
	case *types.Var:
		l.add("var %s %s", name, l.text(object.Type()))
	case *types.Func:
		l.add("func %s%s", name, strings.TrimPrefix(l.text(object.Type()), "func"))
	case *types.TypeName:
		if named, ok := object.Type().(*types.Named); ok {
			l.named(named)
		} else {
			l.add("type %s = %s", name, l.text(types.Unalias(object.Type())))
		}
	}
}

// named lists a type with its fields and methods, promoted ones too. An interface is one
// line, since a method more breaks those who implement it.
func (l *goLister) named(named *types.Named) {
	name := named.Obj().Name()
	if fields, ok := named.Underlying().(*types.Struct); ok {
		l.add("type %s struct", l.text(named))
		l.fields(name, fields)
	} else {
		l.add("type %s %s", l.text(named), l.text(named.Underlying()))
	}
	for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		if f := method.Obj(); f.Exported() {
			receiver := name
			if types.NewMethodSet(named).Lookup(f.Pkg(), f.Name()) == nil {
				receiver = "*" + name
			}
			l.add("method (%s) %s%s", receiver, f.Name(), strings.TrimPrefix(l.text(f.Type()), "func"))
		}
	}
}

func (l *goLister) fields(owner string, s *types.Struct) {
	for i := range s.NumFields() {
		f := s.Field(i)
		if !f.Exported() {
			if inner, ok := f.Type().Underlying().(*types.Struct); ok && f.Embedded() {
				l.fields(owner, inner)
			}
			continue
		}
		line := fmt.Sprintf("field %s.%s %s %s", owner, f.Name(), l.text(f.Type()), s.Tag(i))
		if f.Embedded() {
			line += "(embedded)"
		}
		l.add("%s", strings.TrimSpace(line))
	}
}

// parameter matches the name before a parameter's type, which no caller depends on.
var parameter = regexp.MustCompile(`(\(|, )\w+ ([^ ])`)

func (l *goLister) text(t types.Type) string {
	return parameter.ReplaceAllString(types.TypeString(t, func(other *types.Package) string {
		if other == l.pkg {
			return ""
		}
		return shortPath(other)
	}), "$1$2")
}
