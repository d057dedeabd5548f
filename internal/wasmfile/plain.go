//go:build !release

package wasmfile

var module, loader, licences []byte
