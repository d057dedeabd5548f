module github.com/folkwork/folkwork/bench

go 1.26.0

require (
	github.com/folkwork/folkwork v0.0.0
	gonum.org/v1/gonum v0.17.0
)

require (
	github.com/fxamacker/cbor/v2 v2.10.0 // indirect
	github.com/x448/float16 v0.8.4 // indirect
	go.yaml.in/yaml/v4 v4.0.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
)

require (
	codeberg.org/anaseto/gruid v0.28.0
	github.com/klauspost/compress v1.21.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/folkwork/folkwork => ../
