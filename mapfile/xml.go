package mapfile

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

func (d *document) parseXML() *node {
	decoder := xml.NewDecoder(strings.NewReader(d.text))
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		offset := int(decoder.InputOffset())
		if start, ok := d.token(decoder).(xml.StartElement); ok {
			return d.element(decoder, start, offset, 1)
		}
		if d.err != nil {
			return nil
		}
	}
}

func (d *document) token(decoder *xml.Decoder) xml.Token {
	token, err := decoder.Token()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New(syntax.Msg)
	}
	if err != nil {
		d.failAt(int(decoder.InputOffset())-1, "this is not valid XML: %v", err)
	}
	return token
}

func (d *document) element(decoder *xml.Decoder, start xml.StartElement, offset, depth int) *node {
	n := &node{doc: d, name: start.Name.Local, offset: offset}
	n.count()
	if err := d.checkDepth(depth); err != nil {
		n.fail("%v", err)
	}
	for _, a := range start.Attr {
		if attribute := (&node{doc: d, name: a.Name.Local, offset: offset, text: a.Value}); attribute.count() {
			n.members = append(n.members, attribute)
		}
	}
	var text strings.Builder
	for d.err == nil {
		offset := int(decoder.InputOffset())
		switch token := d.token(decoder).(type) {
		case xml.StartElement:
			n.members = append(n.members, d.element(decoder, token, offset, depth+1))
		case xml.CharData:
			text.Write(token)
		case xml.EndElement:
			n.text = text.String()
			return n
		}
	}
	return n
}
