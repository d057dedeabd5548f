package protocol

import (
	"bytes"

	"github.com/folkwork/folkwork"
)

// Pack returns a save for a session that will have none of the scenario's files. Beside those
// that the run has read, it holds the pictures, and the modules that other params may require.
func Pack(run *folkwork.Run) ([]byte, error) {
	if _, err := run.Query("nil"); err != nil { // which has setup run
		return nil, err
	}
	l := liveOf(run)
	l.files.Bundle() // which reads every module
	for _, name := range l.images() {
		if data, err := l.files.Glance(name); err == nil { // the viewer does without one that is missing
			l.files.Keep(map[string][]byte{name: data})
		}
	}
	var save bytes.Buffer
	err := run.Save(&save)
	return save.Bytes(), err
}
