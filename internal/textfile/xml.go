package textfile

import (
	"encoding/xml"
	"fmt"
	"strings"
)

// XML writes a value as text that is safe inside XML elements and quoted attributes.
func XML(value any) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, fmt.Append(nil, value)) // a Builder cannot fail
	return b.String()
}
