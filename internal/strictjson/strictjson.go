// Package strictjson reads JSON of a known shape, and stops at the first value
// that does not fit. It refuses what encoding/json lets through: unknown,
// repeated and missing keys, null, and text that is not Unicode. It never skips
// a value, so deeply nested input cannot make it recurse.
package strictjson

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/liarsdice/liarsdice/internal/clip"
)

// A Reader is a place in a JSON text. It keeps its first error and then reads
// nothing more, so that callers need no check after each value.
type Reader struct {
	data []byte
	pos  int
	path []step // from the top to the value being read
	err  error
}

// A step is one part of the path to a value: a key, or an item such as "round 2".
type step struct {
	key    []byte
	noun   string
	number int
}

// Read reads data, which must hold one value and nothing more. Its error says
// where the fault is, by line and column and by the path to the value.
func Read[T any](data []byte, value func(*Reader) T) (T, error) {
	r := &Reader{data: data}
	// JSON starts with an ASCII character, which UTF-16 and UTF-32 pad with zero bytes.
	if bytes.IndexByte(data[:min(len(data), 4)], 0) >= 0 {
		r.Fail(errors.New("the text is UTF-16, UTF-32 or binary: save it as UTF-8"))
	}
	v := value(r)
	if r.skipSpace(); r.pos < len(data) {
		r.failf("there is trailing data after the end")
	}
	return v, r.err
}

// Fail stops the reader with err at its current place, unless it already has an error.
func (r *Reader) Fail(err error) {
	if r.err != nil {
		return
	}
	before := r.data[:r.pos]
	line := 1 + bytes.Count(before, []byte("\n"))
	column := 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	place := fmt.Sprintf("line %d, column %d", line, column)
	var path []string
	for i, s := range r.path {
		switch {
		case s.key == nil:
			path = append(path, fmt.Sprint(s.noun, " ", s.number))
		case i+1 == len(r.path) || r.path[i+1].key != nil: // leave out "rounds" before "round 2"
			path = append(path, fmt.Sprintf("%q", s.key))
		}
	}
	if len(path) > 0 {
		place += " (" + strings.Join(path, ", ") + ")"
	}
	r.err = fmt.Errorf("%s: %w", place, err)
}

func (r *Reader) failf(format string, args ...any) { r.Fail(fmt.Errorf(format, args...)) }

// A Field is a key of an object, and the function that reads its value.
type Field struct {
	Key      string
	Optional bool
	Read     func()
}

// Object reads an object with these fields, of which there are at most 64. Keys
// match in any letter case.
func (r *Reader) Object(fields []Field) {
	var seen uint64
	r.sequence("{", "}", "an object", func() {
		key := r.text("a key in double quotes")
		i := slices.IndexFunc(fields, func(f Field) bool { return bytes.EqualFold([]byte(f.Key), key) })
		switch {
		case i < 0:
			r.failf("the key %s is unknown", clip.Quote(key))
		case seen&(1<<i) != 0:
			r.failf("the key %s is repeated", clip.Quote(key))
		case !r.take(":"):
			r.expected("a colon")
		default:
			seen |= 1 << i
			r.within(step{key: key}, fields[i].Read)
		}
	})
	for i, f := range fields {
		if seen&(1<<i) == 0 && !f.Optional {
			r.failf("the key %q is missing", strings.Clone(f.Key)) // the clone keeps fields off the heap
		}
	}
}

// List reads a list of up to limit items. It never returns nil.
func List[T any](r *Reader, limit int, item func(*Reader) T) []T {
	items := []T{}
	r.sequence("[", "]", "a list", func() {
		if len(items) == limit {
			r.failf("the list has more than %d items", limit)
		}
		items = append(items, item(r))
	})
	return items
}

// NumberedList reads a list of any length, whose items are named in errors, as
// in "round 2".
func NumberedList[T any](r *Reader, noun string, item func(*Reader) T) []T {
	number := 0
	return List(r, math.MaxInt, func(r *Reader) (v T) {
		number++
		r.within(step{noun: noun, number: number}, func() { v = item(r) })
		return v
	})
}

func (r *Reader) within(s step, read func()) {
	r.path = append(r.path, s)
	read()
	r.path = r.path[:len(r.path)-1]
}

// sequence reads items with commas between them and brackets around them.
func (r *Reader) sequence(opening, closing, what string, item func()) {
	if !r.take(opening) {
		r.expected(what)
	}
	for first := true; r.err == nil && !r.take(closing); first = false {
		if !first && !r.take(",") {
			r.expected("a comma or " + closing)
		}
		item()
	}
}
