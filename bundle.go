package folkwork

import (
	"fmt"

	"github.com/fxamacker/cbor/v2"

	"github.com/folkwork/folkwork/internal/scenario"
)

type bundle struct {
	Files    scenario.Bundle
	Settings scenario.Settings
}

// Bundle returns the scenario as bytes, for [Unbundle] in the same version of Folkwork.
// They hold its settings, its Lua, and every file that it or a scenario made by
// [Scenario.With] has read. The same scenario gives the same bytes.
func (sc *Scenario) Bundle() ([]byte, error) {
	encoding, err := cbor.CoreDetEncOptions().EncMode()
	if err != nil {
		return nil, err
	}
	return encoding.Marshal(bundle{sc.files.Bundle(), sc.settings})
}

// Unbundle compiles a bundled scenario. It reads no file of this machine's, whatever
// settings it is given later.
func Unbundle(data []byte) (*Scenario, error) {
	decoding, err := cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid}.DecMode()
	if err != nil {
		return nil, err
	}
	var b bundle
	if err := decoding.Unmarshal(data, &b); err != nil {
		return nil, fmt.Errorf("this is not a bundled scenario: %w", err)
	}
	return (&Scenario{files: b.Files.Files(b.Settings.Limits), settings: b.Settings}).With(Settings{})
}
