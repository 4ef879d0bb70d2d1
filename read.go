package liarsdice

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/liarsdice/liarsdice/internal/strictjson"
)

const maxRecordBytes = 16 << 20

// ReadRecord reads a record's JSON, as [encoding/json.Marshal], an editor or
// another language writes it: in UTF-8, with or without a byte order mark, with
// any spacing, and with keys in any order and letter case.
//
// Unlike [encoding/json.Unmarshal], it refuses an unknown, repeated or missing
// key, a null, invalid UTF-8, trailing data and input over 16 MiB. Only the keys
// inside "rules", and "bid" on a move that is no bid, may be left out. Its
// [ErrInvalidRecord] names a format that is too new, or else the place of the
// first malformed value. Whether the game is legal is for [Replay] to say.
func ReadRecord(r io.Reader) (Record, error) {
	if r == nil {
		return Record{}, ErrInvalidRecord.errorf("there is no reader to read the record from")
	}
	var file bytes.Buffer
	if _, err := file.ReadFrom(io.LimitReader(r, maxRecordBytes+1)); err != nil {
		return Record{}, ErrInvalidRecord.errorf("cannot read the record: %w", err)
	}
	if file.Len() > maxRecordBytes {
		return Record{}, ErrInvalidRecord.errorf("the record is over the limit of %d MiB", maxRecordBytes>>20)
	}
	data := bytes.TrimPrefix(file.Bytes(), []byte("\uFEFF"))
	rec, err := strictjson.Read(data, readRecord)
	if err != nil {
		// A newer format may have keys that are unknown here ahead of "format".
		var head struct{ Format int }
		if json.Unmarshal(data, &head) == nil && head.Format > recordFormat {
			err = checkFormat(head.Format)
		}
		return Record{}, ErrInvalidRecord.errorf("%w", err)
	}
	return rec, nil
}

func readRecord(r *strictjson.Reader) (rec Record) {
	r.Object([]strictjson.Field{
		{Key: "format", Read: func() { rec.Format = readFormat(r) }},
		{Key: "players", Read: func() { rec.Players = strictjson.List(r, maxSeats, strictjson.String[string]) }},
		{Key: "rules", Read: func() { rec.Rules = readRules(r) }},
		{Key: "first", Read: func() { rec.First = strictjson.Int[Seat](r) }},
		{Key: "rounds", Read: func() { rec.Rounds = strictjson.NumberedList(r, "round", readRound) }},
	})
	return rec
}

func readFormat(r *strictjson.Reader) int {
	format := strictjson.Int[int](r)
	if err := checkFormat(format); err != nil {
		r.Fail(err)
	}
	return format
}

func readRules(r *strictjson.Reader) (rules Rules) {
	r.Object([]strictjson.Field{
		{Key: "dicePerPlayer", Optional: true, Read: func() { rules.DicePerPlayer = strictjson.Int[int](r) }},
		{Key: "sides", Optional: true, Read: func() { rules.Sides = strictjson.Int[int](r) }},
		{Key: "maxPlayers", Optional: true, Read: func() { rules.MaxPlayers = strictjson.Int[int](r) }},
		{Key: "wild", Optional: true, Read: func() { rules.Wild = strictjson.Int[Face](r) }},
		{Key: "raise", Optional: true, Read: func() { rules.Raise = strictjson.String[RaiseRule](r) }},
		{Key: "opener", Optional: true, Read: func() { rules.Opener = strictjson.String[OpenerRule](r) }},
		{Key: "spotOn", Optional: true, Read: func() { rules.SpotOn = strictjson.String[SpotOnRule](r) }},
		{Key: "palifico", Optional: true, Read: func() { rules.Palifico = strictjson.String[PalificoRule](r) }},
	})
	return rules
}

func readRound(r *strictjson.Reader) (round RecordRound) {
	r.Object([]strictjson.Field{
		{Key: "hands", Read: func() { round.Hands = strictjson.List(r, maxSeats, readHand) }},
		{Key: "moves", Read: func() { round.Moves = strictjson.NumberedList(r, "move", readMove) }},
	})
	if !slices.ContainsFunc(round.Hands, func(h Hand) bool { return h.Len() > 0 }) {
		r.Fail(errors.New("no hand has any dice"))
	}
	return round
}

func readMove(r *strictjson.Reader) (m Move) {
	hasBid := false
	r.Object([]strictjson.Field{
		{Key: "seat", Read: func() { m.Seat = strictjson.Int[Seat](r) }},
		{Key: "action", Read: func() { m.Action = strictjson.String[Action](r) }},
		{Key: "bid", Optional: true, Read: func() { m.Bid, hasBid = readBid(r), true }},
	})
	if m.Action == ActionBid && !hasBid {
		r.Fail(errors.New(`the key "bid" is missing`))
	}
	return m
}

func readBid(r *strictjson.Reader) (b Bid) {
	r.Object([]strictjson.Field{
		{Key: "quantity", Read: func() { b.Quantity = strictjson.Int[int](r) }},
		{Key: "face", Read: func() { b.Face = strictjson.Int[Face](r) }},
	})
	return b
}
