package main

// #include "glue.h"
import "C"

import (
	"bytes"
	"encoding/json"

	"github.com/folkwork/folkwork"
)

// A request is one of the protocol's that starts a run.
type request struct {
	Op        string            `json:"op"`
	Scenario  string            `json:"scenario,omitempty"`
	Binary    map[string][]byte `json:"binary,omitempty"`
	Params    map[string]any    `json:"params,omitempty"`
	Seed      *C.uint64_t       `json:"seed,omitempty"`
	Save      []byte            `json:"save,omitempty"`
	AllowLoss bool              `json:"allow_loss,omitempty"`
}

// start sends a request for the scenario that a patch describes, and returns its result.
func (w *world) start(r request, source C.const_patch) ([]byte, error) {
	r.Scenario, r.Binary, r.AllowLoss = C.GoString(source.path), map[string][]byte{}, source.allow_loss != 0
	files, err := buffer[C.folk_file](source.files, source.count)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if r.Binary[C.GoString(file.path)], err = buffer[byte]((*byte)(file.data), file.size); err != nil {
			return nil, err
		}
	}
	if err := readJSON(source.params, &r.Params, "params must be a JSON object"); err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	return w.client.Ask(encoded)
}

func open(handle C.folk_world, seed C.uint64_t, source C.const_patch) C.folk_status {
	return with(handle, func(w *world) error {
		_, err := w.start(request{Op: "open", Seed: &seed}, source)
		return err
	})
}

//export folk_open
func folk_open(handle C.folk_world, path text, seed C.uint64_t, params text) C.folk_status {
	return open(handle, seed, C.const_patch{path: path, params: params})
}

//export folk_open_files
func folk_open_files(handle C.folk_world, files *C.const_file, count C.size_t, seed C.uint64_t, params text) C.folk_status {
	return open(handle, seed, C.const_patch{files: files, count: count, params: params})
}

//export folk_save
func folk_save(handle C.folk_world, data *C.const_data, size *C.size_t) C.folk_status {
	give(data, nil)
	give(size, 0)
	return withRun(handle, false, func(w *world, run *folkwork.Run) error {
		var save bytes.Buffer
		if err := run.Err(); err != nil {
			return err
		} else if err := run.Save(&save); err != nil {
			return err
		}
		give(data, C.const_data(w.answer.fill(save.Bytes())))
		give(size, C.size_t(save.Len()))
		return nil
	})
}

//export folk_load
func folk_load(handle C.folk_world, data C.const_data, size C.size_t, patch *C.const_patch, changes *text) C.folk_status {
	give(changes, nil)
	if patch == nil {
		patch = new(C.const_patch)
	}
	return with(handle, func(w *world) error {
		save, err := buffer[byte]((*byte)(data), size)
		if err != nil {
			return err
		}
		result, err := w.start(request{Op: "load", Save: save}, *patch)
		if err != nil {
			return err
		}
		loaded := struct{ Changes json.RawMessage }{[]byte("[]")}
		if err := json.Unmarshal(result, &loaded); err != nil {
			return err
		}
		give(changes, w.answer.fill(loaded.Changes))
		return nil
	})
}
