//go:build release

package wasmfile

import _ "embed"

var (
	//go:embed folk.wasm
	module []byte
	//go:embed wasm_exec.js
	loader []byte
	//go:embed NOTICES
	licences []byte
)
