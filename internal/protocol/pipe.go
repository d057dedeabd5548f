package protocol

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
)

// ServeLines answers each request, one to a line, with a line. It returns when they end.
func (c *Client) ServeLines(requests io.Reader, answers io.Writer) error {
	for lines := bufio.NewReader(requests); ; {
		line, err := lines.ReadBytes('\n')
		if line = bytes.Trim(line, "\ufeff \t\r\n"); len(line) > 0 {
			if _, err := answers.Write(append(c.Handle(line), '\n')); err != nil {
				return err
			}
		}
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// ServePackets is ServeLines for [Client.Exchange]. Each packet and each answer comes after
// its length, in four bytes.
func (c *Client) ServePackets(packets io.Reader, answers io.Writer) error {
	packets = bufio.NewReader(packets)
	var packet bytes.Buffer
	for answer := make([]byte, 4); ; {
		_, err := io.ReadFull(packets, answer[:4])
		if err == io.EOF {
			return nil
		} else if packet.Reset(); err == nil {
			_, err = io.CopyN(&packet, packets, int64(binary.LittleEndian.Uint32(answer)))
		}
		if err == io.EOF || err == io.ErrUnexpectedEOF {
			return errors.New("the last packet is cut short")
		} else if err != nil {
			return err
		}
		answer = c.Exchange(answer[:4], packet.Bytes())
		binary.LittleEndian.PutUint32(answer, uint32(len(answer)-4))
		if _, err := answers.Write(answer); err != nil {
			return err
		}
	}
}
