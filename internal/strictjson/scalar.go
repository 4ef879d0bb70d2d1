package strictjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Int reads a whole number. It takes 4.0 for 4, as some languages write it.
func Int[T ~int](r *Reader) T {
	r.skipSpace()
	token := r.peekWhile("+-.0123456789Ee")
	whole, fraction, hasPoint := bytes.Cut(token, []byte("."))
	// A longer number is out of range anyway, so a huge one need not be copied.
	n, err := strconv.Atoi(string(whole[:min(len(whole), 32)]))
	digits := bytes.TrimPrefix(whole, []byte("-"))
	switch {
	case len(token) == 0:
		r.expected("a whole number")
	case errors.Is(err, strconv.ErrRange):
		r.failf("the number %.32s is out of range", token)
	case err != nil, digits[0] == '+', digits[0] == '0' && len(digits) > 1,
		hasPoint && (len(fraction) == 0 || len(bytes.Trim(fraction, "0")) > 0):
		r.failf("%.32s is not a plain whole number", token)
	default:
		r.pos += len(token)
	}
	return T(n)
}

// Null reads a null if one comes next, and reports whether it did.
func (r *Reader) Null() bool { return r.take("null") }

// Bool reads true or false.
func Bool(r *Reader) bool {
	if r.take("true") {
		return true
	}
	if !r.take("false") {
		r.expected("true or false")
	}
	return false
}

// maxString bounds the work on one string. It is ample for any key or name,
// even with every character escaped.
const maxString = 4096

// String reads a string.
func String[T ~string](r *Reader) T { return T(r.text("a string")) }

// text reads a string. If there is none, the error says that it expected what. The
// result may share memory with the reader's data.
func (r *Reader) text(what string) []byte {
	if !r.take(`"`) {
		r.expected(what)
		return nil
	}
	start, plain := r.pos, true
	for ; r.pos < len(r.data) && r.data[r.pos] != '"'; r.pos++ {
		switch c := r.data[r.pos]; {
		case c < ' ':
			r.expected("the closing quote")
			return nil
		case c == '\\' && r.pos+1 < len(r.data):
			r.pos, plain = r.pos+1, false
		}
	}
	body := r.data[start:r.pos]
	switch {
	case !r.take(`"`):
		r.expected("the closing quote")
	case len(body) > maxString:
		r.failf("the string is longer than %d bytes", maxString)
	case !utf8.Valid(body):
		r.failf("the string is not valid UTF-8: save the text as UTF-8")
	case !plain:
		return r.unescape(r.data[start-1 : r.pos])
	}
	return body
}

func (r *Reader) unescape(quoted []byte) []byte {
	var s string
	if err := json.Unmarshal(quoted, &s); err != nil {
		r.Fail(err)
	}
	// encoding/json silently turns half a surrogate pair into U+FFFD. Detect that by
	// checking that the result has no more U+FFFD than the text had.
	escapes := bytes.ToLower(bytes.ReplaceAll(quoted, []byte(`\\`), nil))
	if strings.Count(s, "\uFFFD") != bytes.Count(quoted, []byte("\uFFFD"))+bytes.Count(escapes, []byte(`\ufffd`)) {
		r.failf("the string has half of a UTF-16 surrogate pair")
	}
	return []byte(s)
}

// peekWhile returns the next bytes for as long as they are in set, without reading them.
func (r *Reader) peekWhile(set string) []byte {
	end := r.pos
	for end < len(r.data) && strings.IndexByte(set, r.data[end]) >= 0 {
		end++
	}
	return r.data[r.pos:end]
}

func (r *Reader) skipSpace() { r.pos += len(r.peekWhile(" \t\r\n")) }

// take skips any space, and reads mark if it comes next. It reports whether it did.
func (r *Reader) take(mark string) bool {
	if r.skipSpace(); r.err != nil || !bytes.HasPrefix(r.data[r.pos:], []byte(mark)) {
		return false
	}
	r.pos += len(mark)
	return true
}

// expected stops the reader with an error such as "expected a list, found null". It
// quotes one character at most, since the text may hold secrets.
func (r *Reader) expected(what string) {
	switch rest := r.data[r.pos:]; {
	case len(r.data) == 0:
		r.failf("the text is empty")
	case len(rest) == 0:
		r.failf("the text is cut off: expected %s", what)
	case bytes.HasPrefix(rest, []byte("null")):
		r.failf("expected %s, found null", what)
	case rest[0] == '"':
		r.failf("expected %s, found a string", what)
	case '0' <= rest[0] && rest[0] <= '9':
		r.failf("expected %s, found a number", what)
	default:
		r.failf("expected %s, found %.1q", what, rest)
	}
}
