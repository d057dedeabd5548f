//go:build !release

package wasmfile

var module, loader []byte
