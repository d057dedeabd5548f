// Libfolk is the C library, whose manual is bindings/c/folk.h. Build it with
//
//	go build -buildmode=c-shared -o libfolk.so ./cmd/libfolk
//
// It is the only part of Folkwork that needs a C compiler.
package main

// #cgo CFLAGS: -I${SRCDIR}/../../bindings/c -Wall
// #cgo linux LDFLAGS: -Wl,--wrap=sigaction -Wl,--wrap=crosscall2
// #include "glue.h"
import "C"

func main() {}

//export folk_version
func folk_version() C.int32_t { return C.FOLK_VERSION }
