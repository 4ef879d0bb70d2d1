package liarsdice

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"github.com/liarsdice/liarsdice/internal/clip"
	"github.com/liarsdice/liarsdice/internal/notation"
	"github.com/liarsdice/liarsdice/internal/strictjson"
)

const (
	minSeats     = 2
	maxSeats     = 12
	maxHand      = 10                 // dice in one hand
	maxDice      = maxSeats * maxHand // dice on the table
	maxNameBytes = 256
)

// Seat is a place at the table: an index into [Config.Players].
type Seat int

// NoSeat stands for nobody: a spectator, or the turn in a finished game.
const NoSeat Seat = -1

// Player is what everybody knows about a seat.
type Player struct {
	Seat Seat   `json:"seat"`
	Name string `json:"name"`
	Dice int    `json:"dice"` // how many are left; 0 once out
}

// Face is the number on a die, from 1 to [Rules.Sides].
type Face int

const (
	minSides = 2
	maxSides = 6
)

// onDie reports whether a die with this number of sides has the face f.
func (f Face) onDie(sides int) bool { return 1 <= f && int(f) <= sides }

// A Hand is up to 10 dice, in no order. The zero Hand is empty, and two hands
// are == when they hold the same faces. Its JSON is a list, [1,2,2,4,6], and it
// has text and binary forms for other encoders.
type Hand struct {
	// Each hex digit counts the dice that show one face. The last digit is unused,
	// the one before it counts ones, and so on. So [1 2 2 4 6] is 0x1010210.
	counts uint32
}

// NewHand returns the hand with these faces, given in any order. More than 10
// dice, or a face outside 1 to 6, is an [ErrInvalidHand].
func NewHand(faces ...Face) (Hand, error) { return handOf(faces) }

func handOf[T Face | byte](faces []T) (Hand, error) {
	if len(faces) > maxHand {
		return Hand{}, ErrInvalidHand.errorf("a hand holds at most %d dice, not %d", maxHand, len(faces))
	}
	var h Hand
	for _, f := range faces {
		if !Face(f).onDie(maxSides) {
			return Hand{}, ErrInvalidHand.errorf("no die shows %d: faces go from 1 to %d", f, maxSides)
		}
		h = h.plus(Face(f))
	}
	return h, nil
}

// oneDie[f] is what a die that shows f adds to Hand.counts. No die shows 0 or 7:
// faceSetOf uses 0 for "no face", and fits uses 7 as an upper bound.
var oneDie = [8]uint32{0x1, 0x10, 0x100, 0x1000, 0x10000, 0x100000, 0x1000000, 0x10000000}

// plus returns h with one more die.
func (h Hand) plus(f Face) Hand { return Hand{h.counts + oneDie[f&7]} }

// fits reports whether dice with this number of sides can show h.
func (h Hand) fits(sides int) bool { return h.counts < oneDie[sides+1] }

// Equal reports whether two hands hold the same faces, as == does. Packages such
// as go-cmp look for this method when they compare a [Record], [View] or [Round].
func (h Hand) Equal(other Hand) bool { return h == other }

// Len returns the number of dice.
func (h Hand) Len() int {
	// Multiplying by 0x11111111 adds all the digits into the top one: 0x1010210 gives
	// 0x5….
	return int(h.counts * 0x11111111 >> 28)
}

// Count returns how many dice show f. It does not count wild dice as f.
func (h Hand) Count(f Face) int {
	if !f.onDie(maxSides) {
		return 0
	}
	return h.countOf(faceSetOf(f, 0))
}

// A faceSet is a mask that keeps only some faces of Hand.counts.
type faceSet uint32

// faceSetOf returns the set of a and b, where 0 means no face. Ones and fours are
// 0xf00f0.
func faceSetOf(a, b Face) faceSet { return faceSet(0xf * (oneDie[a] | oneDie[b])) }

// countOf returns how many dice show a face in s.
func (h Hand) countOf(s faceSet) int { return Hand{h.counts & uint32(s)}.Len() }

// Faces returns the dice in ascending order.
func (h Hand) Faces() []Face {
	faces := make([]Face, 0, h.Len())
	for f := Face(1); f <= maxSides; f++ {
		for range h.Count(f) {
			faces = append(faces, f)
		}
	}
	return faces
}

// String returns the dice in ascending order: "[1 2 2 4 6]".
func (h Hand) String() string { return fmt.Sprint(h.Faces()) }

// MarshalText writes the dice as [Hand.String] does.
func (h Hand) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// maxHandBytes limits the text or JSON of a hand. It leaves room for any
// indentation.
const maxHandBytes = 64 << 10

// handText returns data without its byte order mark, or refuses it as too long.
func handText(data []byte) ([]byte, error) {
	if len(data) > maxHandBytes {
		return nil, ErrInvalidHand.errorf("the text is too long: a hand has at most %d bytes, not %d", maxHandBytes, len(data))
	}
	return bytes.TrimPrefix(data, []byte(notation.ByteOrderMark)), nil
}

// UnmarshalText reads one digit for each die, in any order. Spaces, commas, a
// pair of brackets and a byte order mark are optional. Any other text, or more
// than 64 KiB of it, is an [ErrInvalidHand] and leaves h unchanged.
func (h *Hand) UnmarshalText(text []byte) error {
	text, err := handText(text)
	if err != nil {
		return err
	}
	digits := strings.TrimSpace(string(text))
	if strings.HasPrefix(digits, "[") && strings.HasSuffix(digits, "]") {
		digits = digits[1 : len(digits)-1]
	}
	var faces []byte
	for _, r := range digits {
		switch {
		case '0' <= r && r <= '9':
			faces = append(faces, byte(r-'0'))
		case r != ',' && !unicode.IsSpace(r):
			return ErrInvalidHand.errorf(`%s is no hand: write a digit for each die, as in "[1 2 4]"`, clip.Quote(text))
		}
	}
	return h.UnmarshalBinary(faces)
}

// MarshalBinary writes one byte for each die, in ascending order.
func (h Hand) MarshalBinary() ([]byte, error) {
	data := make([]byte, 0, h.Len())
	for _, f := range h.Faces() {
		data = append(data, byte(f))
	}
	return data, nil
}

// UnmarshalBinary reads one byte for each die, in any order. Bytes that do not
// make a hand are an [ErrInvalidHand], and leave h unchanged.
func (h *Hand) UnmarshalBinary(data []byte) error {
	hand, err := handOf(data)
	if err == nil {
		*h = hand
	}
	return err
}

// MarshalJSON writes the dice as a list in ascending order.
func (h Hand) MarshalJSON() ([]byte, error) { return json.Marshal(h.Faces()) }

// UnmarshalJSON reads a list of dice in any order. It also reads a string such as
// "[1 2 4]", which is the form that [encoding/json] gives a Hand as a map key. As
// usual, null leaves h unchanged. Anything else, or more than 64 KiB, is an
// [ErrInvalidHand] and also leaves h unchanged.
//
// Under encoding/json/v2, a Hand cannot be a map key: use [Hand.String] instead.
func (h *Hand) UnmarshalJSON(data []byte) error {
	data, err := handText(data)
	if err != nil || string(data) == "null" {
		return err
	}
	var key string
	if bytes.HasPrefix(data, []byte(`"[`)) && json.Unmarshal(data, &key) == nil {
		return h.UnmarshalText([]byte(key))
	}
	hand, err := strictjson.Read(data, readHand)
	if err != nil {
		return ErrInvalidHand.errorf("%w", err)
	}
	*h = hand
	return nil
}

func readHand(r *strictjson.Reader) Hand {
	hand, err := NewHand(strictjson.List(r, maxHand, strictjson.Int[Face])...)
	if err != nil {
		r.Fail(err)
	}
	return hand
}
