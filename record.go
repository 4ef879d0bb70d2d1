package liarsdice

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/liarsdice/liarsdice/internal/notation"
	"github.com/liarsdice/liarsdice/internal/strictjson"
)

// recordFormat is the format that this release writes.
const recordFormat = 1

// A Record is a game's dice and moves. It never holds the RNG. Write it with
// [encoding/json.Marshal] and read it with [ReadRecord]; every later release
// will open it. Until the game is over it holds hidden dice, so keep it secret.
type Record struct {
	Format  int           `json:"format"`  // 1
	Players []string      `json:"players"` // in seat order
	Rules   Rules         `json:"rules"`
	First   Seat          `json:"first"`            // who opened round 1
	Midgame Midgame       `json:"midgame,omitzero"` // zero for a whole game
	Rounds  []RecordRound `json:"rounds"`           // oldest first, including the one in play
}

// A RecordRound is one round of a [Record].
type RecordRound struct {
	Hands []Hand `json:"hands"` // by seat; empty for a seat that is out
	Moves []Move `json:"moves"` // the bids, and then the call if the round has ended
}

// Record returns the game so far, for saving.
func (g Game) Record() Record {
	rec := Record{
		Format:  recordFormat,
		Players: append([]string{}, g.names()...),
		Rules:   g.Rules(),
		Rounds:  make([]RecordRound, g.RoundNumber()),
	}
	for i, r := range g.history() {
		if i == 0 {
			rec.First, rec.Midgame = r.opener(), r.midgame()
		}
		rec.Rounds[i] = RecordRound{r.handsBySeat(), r.moves()}
	}
	return rec
}

// midgame returns the Midgame that a game started from, given its first deal.
func (d *deal) midgame() Midgame {
	m := Midgame{Palifico: d.palifico}
	for seat := range Seat(len(d.names)) {
		if d.hadPalifico.has(seat) {
			m.HadPalifico = append(m.HadPalifico, seat)
		}
		if d.dice.of(seat) == 0 {
			m.Out = append(m.Out, seat)
		}
	}
	return m
}

// Replay plays a record through the rules, and returns the game where the record
// stops, which may be at any move. Round 1's hands give the starting dice. At the
// first illegal hand or move it returns an [ErrInvalidRecord] that names the round.
//
// The game deals a recorded hand whenever the round, the seat and the number of
// dice match, even if you go back with [Game.At] and play other moves. All other
// hands come from rng, or are unpredictable if rng is nil.
//
// Replay does not check that rng rolled the recorded hands: to resume
// with a stored key, call [Record.Verify] first.
func Replay(rec Record, rng RNG) (Game, error) {
	g, err := rec.replay(orFreshKey(rng))
	if errors.Is(err, ErrRollFailed) {
		// rng may have been asked only because a recorded hand does not fit. Dice that
		// cannot fail get far enough to name that hand.
		_, fault := rec.replay(Seeded(0))
		err = cmp.Or(fault, err)
	}
	if err != nil {
		return Game{}, ErrInvalidRecord.errorf("%w", err)
	}
	return g, nil
}

func (rec Record) replay(rng RNG) (Game, error) {
	g, err := rec.start(rng)
	if err != nil {
		return g, err
	}
	for i, saved := range rec.Rounds {
		number := i + 1
		if err := saved.checkDeal(g, number); err != nil {
			return g, fmt.Errorf("round %d: %w", number, err)
		}
		for j, m := range saved.Moves {
			if g.RoundNumber() != number {
				return g, fmt.Errorf("round %d, move %d: the move before it ended the round", number, j+1)
			}
			if g, err = g.Apply(m); err != nil {
				return g, fmt.Errorf("round %d, move %d: %w", number, j+1, err)
			}
		}
	}
	return g, nil
}

// start returns the record's game before its first move.
func (rec Record) start(rng RNG) (Game, error) {
	if err := checkFormat(rec.Format); err != nil {
		return Game{}, err
	}
	if len(rec.Rounds) == 0 {
		return Game{}, errors.New("round 1 is missing: its hands give the starting dice")
	}
	dice := &recordedDice{make([][]Hand, len(rec.Rounds)), rng}
	for i, saved := range rec.Rounds {
		dice.hands[i] = slices.Clone(saved.Hands)
	}
	startDice := make([]int, len(dice.hands[0]))
	for seat, hand := range dice.hands[0] {
		startDice[seat] = hand.Len()
	}
	c := Config{rec.Players, rec.Rules, dice, rec.First, startDice, rec.Midgame}
	g, err := c.start(diceWords{list: "the number of hands", item: "the size of seat %d's hand"})
	if err == nil {
		return g, nil
	}
	// If the players, rules or first seat are wrong by themselves, report that.
	// Otherwise the fault is in the start of round 1.
	if _, err := New(Config{Players: rec.Players, Rules: rec.Rules, First: rec.First}); err != nil {
		return g, err
	}
	return g, fmt.Errorf("round 1: the game cannot start: %w", err)
}

func checkFormat(format int) error {
	switch {
	case format > recordFormat:
		return fmt.Errorf("format %d is newer than this release, which reads format %d: upgrade liarsdice", format, recordFormat)
	case format < recordFormat:
		return fmt.Errorf("there is no format %d: this release reads format %d", format, recordFormat)
	}
	return nil
}

// checkDeal checks that g is in the round with this number, and has dealt r's hands.
func (r RecordRound) checkDeal(g Game, number int) error {
	switch {
	case g.Over():
		return errors.New("the game is already over")
	case g.RoundNumber() != number:
		return fmt.Errorf("round %d has not ended", g.RoundNumber())
	case len(r.Hands) != len(g.names()):
		return fmt.Errorf("the number of hands is %d, for %d players", len(r.Hands), len(g.names()))
	}
	for seat, hand := range r.Hands {
		switch dealt := g.Hand(Seat(seat)); {
		case hand.Len() != dealt.Len():
			return fmt.Errorf("seat %d has a hand of %d, where the game so far leaves it %d", seat, hand.Len(), dealt.Len())
		case hand != dealt:
			return fmt.Errorf("seat %d has a face above %d", seat, g.Rules().Sides)
		}
	}
	return nil
}

// recordedDice rolls a record's hands where they fit, and otherwise asks fallback.
type recordedDice struct {
	hands    [][]Hand // by round, then seat
	fallback RNG
}

func (r *recordedDice) Roll(t Throw) (Hand, error) {
	if t.Round <= len(r.hands) {
		if hands := r.hands[t.Round-1]; int(t.Seat) < len(hands) && t.canGive(hands[t.Seat]) {
			return hands[t.Seat], nil
		}
	}
	return r.fallback.Roll(t)
}

// Verify checks that the record is a legal game, and that every hand in it is
// what rng rolls. Otherwise, or if rng is nil, it returns an [ErrInvalidRecord].
// It proves nothing about the names, the rules, how many dice each seat started
// with, who opened, the [Midgame], or who chose the moves. It accepts a game that is
// cut short: to check a finished game, also [Replay] it and test [Game.Over].
func (rec Record) Verify(rng RNG) error {
	if rng == nil {
		return ErrInvalidRecord.errorf("there is no RNG to verify the dice against")
	}
	g, err := Replay(rec, Seeded(0)) // the seed rolls only a round that is not in the record
	if err != nil {
		return err
	}
	for i, saved := range rec.Rounds {
		for seat, hand := range saved.Hands {
			if hand.Len() == 0 {
				continue
			}
			rolled, err := rng.Roll(Throw{i + 1, Seat(seat), hand.Len(), g.Rules().Sides})
			if err != nil {
				return ErrInvalidRecord.errorf("round %d: %w", i+1, ErrRollFailed.errorf("cannot roll for seat %d: %w", seat, err))
			}
			if rolled != hand {
				return ErrInvalidRecord.errorf("round %d: the hand of seat %d is not what this RNG rolls", i+1, seat)
			}
		}
	}
	return nil
}

const maxRecordBytes = 16 << 20

// ReadRecord reads a record's JSON, as [encoding/json.Marshal], an editor or
// another language writes it: in UTF-8, with or without a byte order mark, with
// any spacing, and with keys in any order and letter case.
//
// Unlike [encoding/json.Unmarshal], it refuses an unknown, repeated or missing
// key, a null anywhere but for "moves", invalid UTF-8, trailing data and input
// over 16 MiB. It also refuses exponents, such as 1e0. Only these keys are
// optional: "midgame", those inside it and inside "rules", and "bid" on a call.
//
// Its [ErrInvalidRecord] says that the format is too new, or else where the first
// malformed value is. ReadRecord does not check that the game is legal: [Replay]
// does.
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
	data := bytes.TrimPrefix(file.Bytes(), []byte(notation.ByteOrderMark))
	rec, err := strictjson.Read(data, readRecord)
	if err != nil {
		// In a newer format, an unknown key may come before "format". Look for that
		// number anyway, since "upgrade" is the more useful error. Skip invalid UTF-8,
		// which is costly to decode: json.Unmarshal expands each bad byte to three.
		var head struct{ Format int }
		if utf8.Valid(data) && json.Unmarshal(data, &head) == nil && head.Format > recordFormat {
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
		{Key: "midgame", Optional: true, Read: func() { rec.Midgame = readMidgame(r) }},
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
	fields := make([]strictjson.Field, len(options))
	for i, o := range options {
		fields[i] = strictjson.Field{Key: o.key, Optional: true, Read: func() { o.read(&rules, r) }}
	}
	r.Object(fields)
	return rules
}

func readMidgame(r *strictjson.Reader) (m Midgame) {
	r.Object([]strictjson.Field{
		{Key: "out", Optional: true, Read: func() { m.Out = strictjson.List(r, maxSeats, strictjson.Int[Seat]) }},
		{Key: "hadPalifico", Optional: true, Read: func() { m.HadPalifico = strictjson.List(r, maxSeats, strictjson.Int[Seat]) }},
		{Key: "palifico", Optional: true, Read: func() { m.Palifico = strictjson.Bool(r) }},
	})
	return m
}

func readRound(r *strictjson.Reader) (saved RecordRound) {
	r.Object([]strictjson.Field{
		{Key: "hands", Read: func() { saved.Hands = strictjson.List(r, maxSeats, readHand) }},
		{Key: "moves", Read: func() { saved.Moves = readMoves(r) }},
	})
	if !slices.ContainsFunc(saved.Hands, func(h Hand) bool { return h.Len() > 0 }) {
		r.Fail(errors.New("no hand has any dice"))
	}
	return saved
}

// readMoves reads null as no moves, since json.Marshal writes a nil list that way.
func readMoves(r *strictjson.Reader) []Move {
	if r.Null() {
		return []Move{}
	}
	return strictjson.NumberedList(r, "move", readMove)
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
