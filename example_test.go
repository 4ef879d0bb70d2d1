package liarsdice_test

import (
	"bytes"
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/liarsdice/liarsdice"
)

// One round: a bid, a raise and a challenge.
func Example() {
	const red, blue = 0, 1
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue"}, RNG: liarsdice.Seeded(1)})
	if err != nil {
		log.Fatal(err)
	}
	if g, err = g.Bid(red, liarsdice.Bid{Quantity: 2, Face: 3}); err != nil {
		log.Fatal(err)
	}
	if g, err = g.Bid(blue, liarsdice.Bid{Quantity: 3, Face: 5}); err != nil {
		log.Fatal(err)
	}
	if g, err = g.Challenge(red); err != nil {
		log.Fatal(err)
	}
	round, _ := g.LastRound()
	fmt.Println(round.Hands, "hold", round.Count, "against a bid of", round.Bid)
	fmt.Println(g)
	// Output:
	// [[2 3 4 5 6] [2 3 5 5 6]] hold 3 against a bid of 3 fives
	// round 2: "red" has 4, "blue" has 5; "red" to move
}

// A whole game, in which everyone makes the lowest bid until that looks unlikely.
func Example_wholeGame() {
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue", "green"}, RNG: liarsdice.Seeded(1)})
	for err == nil && !g.Over() {
		seat := g.Turn()
		bid, canBid := g.MinBid()
		odds, _ := g.View(seat).Chance(bid)
		if _, standing := g.StandingBid(); canBid && (odds > 0.3 || !standing) {
			g, err = g.Bid(seat, bid)
		} else {
			g, err = g.Challenge(seat)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Player(g.Winner()).Name, "wins in round", g.RoundNumber())
	// Output: green wins in round 14
}

func ExampleNew() {
	rules := liarsdice.Perudo()
	rules.DicePerPlayer = 3
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue", "green"}, Rules: rules, First: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g)
	// Output: round 1: "red" has 3, "blue" has 3, "green" has 3; "green" to move
}

// A host lets people choose the rules by name.
func ExampleParseRules() {
	for _, text := range []string{"Perudo, spot-on = none", "wild=1 raise=wild-highest", "opener=first"} {
		if rules, err := liarsdice.ParseRules(text); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(rules.Text())
		}
	}
	// Output:
	// perudo spotOn=none
	// classic wild=1 raise=wild-highest
	// "opener=first" has a bad value: opener is loser, winner, rotate or after-challenger
}

// A refused move leaves the game as it was. Its error has a text for the player
// and a code for the program.
func ExampleGame_Bid() {
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue"}})
	if err != nil {
		log.Fatal(err)
	}
	if g, err = g.Bid(0, liarsdice.Bid{Quantity: 3, Face: 4}); err != nil {
		log.Fatal(err)
	}
	g, err = g.Bid(1, liarsdice.Bid{Quantity: 3, Face: 2})
	var code liarsdice.Error
	if errors.As(err, &code) {
		fmt.Printf("%s (%s)\n", err, code)
	}
	fmt.Println(g)
	// Output:
	// 3 twos does not beat 3 fours: bid at least 4 twos (bid-too-low)
	// round 1: "red" has 5, "blue" has 5; "red" bid 3 fours; "blue" to move
}

// A frontend words refusals in its own language, here Spanish, and needs to know
// no rule for it.
func ExampleMoveError() {
	faces := []string{1: "ases", "doses", "treses", "cuatros", "cincos", "seises"}
	spoken := func(b liarsdice.Bid) string { return fmt.Sprint(b.Quantity, " ", faces[b.Face]) }
	spanish := func(e *liarsdice.MoveError) string {
		text := "Esa jugada no vale." // later releases may add codes and reasons
		switch {
		case e.Code == liarsdice.ErrNotYourTurn:
			text = fmt.Sprintf("Le toca al asiento %d.", e.Turn)
		case e.Reason == liarsdice.ReasonDiceInPlay:
			text = "No hay tantos dados en juego."
		case e.Reason == liarsdice.ReasonOpening:
			text = "No puedes abrir con esa apuesta."
		case e.Code == liarsdice.ErrBidTooLow:
			text = fmt.Sprintf("Tienes que superar %s.", spoken(e.Standing))
		}
		if e.Nearest != (liarsdice.Bid{}) {
			text += fmt.Sprintf(" Prueba con %s.", spoken(e.Nearest))
		}
		return text
	}

	g, err := liarsdice.New(liarsdice.Config{Players: []string{"rojo", "azul"}, Rules: liarsdice.Perudo()})
	if err != nil {
		log.Fatal(err)
	}
	for _, bid := range []liarsdice.Bid{{Quantity: 11, Face: 4}, {Quantity: 3, Face: 4}, {Quantity: 3, Face: 2}} {
		var refusal *liarsdice.MoveError
		if g, err = g.Bid(g.Turn(), bid); errors.As(err, &refusal) {
			fmt.Println(spanish(refusal))
		} else if err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// No hay tantos dados en juego. Prueba con 10 cuatros.
	// Tienes que superar 3 cuatros. Prueba con 4 doses.
}

// A seed and the moves are the whole game.
func ExampleGame_Apply() {
	config := liarsdice.Config{Players: []string{"red", "blue"}, RNG: liarsdice.Seeded(42)}
	play := func(moves ...liarsdice.Move) liarsdice.Game {
		g, err := liarsdice.New(config)
		if err != nil {
			log.Fatal(err)
		}
		if g, err = g.Apply(moves...); err != nil {
			log.Fatal(err)
		}
		return g
	}
	g := play(
		liarsdice.Move{Seat: 0, Action: liarsdice.ActionBid, Bid: liarsdice.Bid{Quantity: 4, Face: 1}},
		liarsdice.Move{Seat: 1, Action: liarsdice.ActionChallenge},
	)
	fmt.Println(g.Moves(), g.Equal(play(g.Moves()...)))
	// Output: [4 ones challenge] true
}

// Scripted dice set up the very case that a test needs.
func ExampleGame_Challenge() {
	g, err := liarsdice.New(liarsdice.Config{
		Players: []string{"red", "blue"},
		RNG:     liarsdice.Scripted([][]liarsdice.Face{{1, 2, 2, 4, 6}, {2, 4, 4, 5, 6}}),
	})
	if err != nil {
		log.Fatal(err)
	}
	if g, err = g.Bid(0, liarsdice.Bid{Quantity: 4, Face: 4}); err != nil {
		log.Fatal(err)
	}
	if g, err = g.Challenge(1); err != nil {
		log.Fatal(err)
	}
	round, _ := g.LastRound()
	fmt.Println(round.Count, "fours:", g.Player(round.Loser).Name, "loses a die")
	// Output: 3 fours: red loses a die
}

// In Perudo ones are wild, and a right calza, in or out of turn, regains a die.
func ExampleGame_SpotOn() {
	g, err := liarsdice.New(liarsdice.Config{
		Players:   []string{"red", "blue", "green"},
		Rules:     liarsdice.Perudo(),
		StartDice: []int{2, 2, 2},
		RNG:       liarsdice.Scripted([][]liarsdice.Face{{4, 4}, {1, 6}, {2, 3}}),
	})
	if err != nil {
		log.Fatal(err)
	}
	if g, err = g.Bid(0, liarsdice.Bid{Quantity: 3, Face: 4}); err != nil {
		log.Fatal(err)
	}
	if g, err = g.SpotOn(2); err != nil {
		log.Fatal(err)
	}
	fmt.Println(g)
	// Output: round 2: "red" has 2, "blue" has 2, "green" has 3; "green" to move
}

// A player leaves, and the others go on.
func ExampleGame_Forfeit() {
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue", "green"}})
	if err != nil {
		log.Fatal(err)
	}
	if g, err = g.Forfeit(g.SeatOf("blue")); err != nil {
		log.Fatal(err)
	}
	fmt.Println(g)
	// Output: round 2: "red" has 5, "blue" has 0, "green" has 5; "red" to move
}

func ExampleGame_LegalMoves() {
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue"}})
	if err != nil {
		log.Fatal(err)
	}
	if g, err = g.Bid(0, liarsdice.Bid{Quantity: 10, Face: 4}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.LegalMoves(1))
	// Output: [10 fives, 10 sixes, challenge]
}

func ExampleGame_View() {
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue"}, RNG: liarsdice.Seeded(1)})
	if err != nil {
		log.Fatal(err)
	}
	v := g.View(1)
	atLeast, exactly := v.Chance(liarsdice.Bid{Quantity: 3, Face: 5})
	fmt.Printf("blue holds %v: 3 fives is %.0f%% to hold and %.0f%% to be exact\n", v.Hand, 100*atLeast, 100*exactly)
	fmt.Println("a spectator sees", g.View(liarsdice.NoSeat).Hand)
	// Output:
	// blue holds [2 3 5 5 6]: 3 fives is 60% to hold and 40% to be exact
	// a spectator sees []
}

func ExampleParseBid() {
	bid, err := liarsdice.ParseBid("Three 4's")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(bid)
	// Output: 3 fours
}

func ExampleParseMove() {
	for _, text := range []string{"3x4", "I bid twenty-one aces.", "I call your bluff!", "twenty one"} {
		if move, err := liarsdice.ParseMove(0, text); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(move)
		}
	}
	// Output:
	// 3 fours
	// 21 ones
	// challenge
	// "twenty one" could be 21, or 20 ones: write "20 ones", or add a face
}

// Loaded dice: every die shows its highest face.
func ExampleRNGFunc() {
	loaded := liarsdice.RNGFunc(func(t liarsdice.Throw) (liarsdice.Hand, error) {
		return liarsdice.NewHand(slices.Repeat([]liarsdice.Face{liarsdice.Face(t.Sides)}, t.Dice)...)
	})
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue"}, RNG: loaded})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Hand(0))
	// Output: [6 6 6 6 6]
}

// Save a game, and resume it.
func ExampleReplay() {
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue"}})
	if err != nil {
		log.Fatal(err)
	}
	if g, err = g.Bid(0, liarsdice.Bid{Quantity: 2, Face: 5}); err != nil {
		log.Fatal(err)
	}
	saved, err := json.Marshal(g.Record())
	if err != nil {
		log.Fatal(err)
	}

	rec, err := liarsdice.ReadRecord(bytes.NewReader(saved))
	if err != nil {
		log.Fatal(err)
	}
	resumed, err := liarsdice.Replay(rec, nil) // later rounds come from a fresh key
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(resumed.Equal(g), resumed)
	// Output: true round 1: "red" has 5, "blue" has 5; "red" bid 2 fives; "blue" to move
}

// A malformed record is refused at its first fault.
func ExampleReadRecord() {
	_, err := liarsdice.ReadRecord(strings.NewReader(`{"format": 1, "rules": {"wilds": 1}}`))
	fmt.Println(errors.Is(err, liarsdice.ErrInvalidRecord))
	fmt.Println(err)
	// Output:
	// true
	// line 1, column 32 ("rules"): the key "wilds" is unknown
}

// Inside a host's own JSON, a record stays raw until ReadRecord has checked it.
// The key is stored beside it, so that a reload cannot roll new dice.
func ExampleReadRecord_withKey() {
	type row struct {
		Record json.RawMessage `json:"record"`
		Key    []byte          `json:"key"` // a slice: JSON would pad or cut an array
	}
	load := func(data []byte) (liarsdice.Game, error) {
		var r row
		if err := json.Unmarshal(data, &r); err != nil {
			return liarsdice.Game{}, err
		}
		if len(r.Key) != 32 {
			return liarsdice.Game{}, errors.New("the key is missing or damaged")
		}
		rng := liarsdice.Keyed([32]byte(r.Key))
		rec, err := liarsdice.ReadRecord(bytes.NewReader(r.Record))
		if err == nil {
			err = rec.Verify(rng) // Replay would take a wrong key
		}
		if err != nil {
			return liarsdice.Game{}, err
		}
		return liarsdice.Replay(rec, rng)
	}

	var key [32]byte
	if _, err := cryptorand.Read(key[:]); err != nil {
		log.Fatal(err)
	}
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue"}, RNG: liarsdice.Keyed(key)})
	if err != nil {
		log.Fatal(err)
	}
	record, err := json.Marshal(g.Record())
	if err != nil {
		log.Fatal(err)
	}
	saved, err := json.Marshal(row{Record: record, Key: key[:]})
	if err != nil {
		log.Fatal(err)
	}

	loaded, err := load(saved)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(loaded.Equal(g))
	// Output: true
}

// Step through a recorded game.
func ExampleGame_At() {
	rec, err := liarsdice.ReadRecord(strings.NewReader(`{
		"format": 1, "players": ["red", "blue"], "rules": {}, "first": 0,
		"rounds": [{"hands": [[3], [5]], "moves": [
			{"seat": 0, "action": "bid", "bid": {"quantity": 1, "face": 6}},
			{"seat": 1, "action": "challenge"}]}]}`))
	if err != nil {
		log.Fatal(err)
	}
	g, err := liarsdice.Replay(rec, nil)
	if err != nil {
		log.Fatal(err)
	}
	then, _ := g.At(0)
	fmt.Println(then)
	for _, move := range g.Moves() {
		if then, err = then.Apply(move); err != nil {
			log.Fatal(err)
		}
		fmt.Println(then)
	}
	// Output:
	// round 1: "red" has 1, "blue" has 1; "red" to move
	// round 1: "red" has 1, "blue" has 1; "red" bid 1 six; "blue" to move
	// round 1: "red" has 0, "blue" has 1; "blue" won
}

// The host publishes the key's hash, plays, and reveals the key and the record.
// Anyone can then check that the dice were fixed before the first move.
func ExampleRecord_Verify() {
	var key [32]byte
	if _, err := cryptorand.Read(key[:]); err != nil {
		log.Fatal(err)
	}
	published := sha256.Sum256(key[:])

	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue"}, RNG: liarsdice.Keyed(key)})
	for err == nil && !g.Over() {
		legal := g.LegalMoves(g.Turn())
		g, err = g.Apply(legal.At(legal.Len() - 1))
	}
	if err != nil {
		log.Fatal(err)
	}

	fmt.Println("the key is the promised one:", sha256.Sum256(key[:]) == published)
	fmt.Println("the dice are the key's:", g.Record().Verify(liarsdice.Keyed(key)) == nil)
	// Output:
	// the key is the promised one: true
	// the dice are the key's: true
}

// A bot that searches the real Game cheats, since that knows every hand. This one
// has only its View: it tries each move in 200 samples, and plays those out.
func ExampleView_Sample() {
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue"}, RNG: liarsdice.Seeded(1), StartDice: []int{2, 2}})
	if err != nil {
		log.Fatal(err)
	}
	v, random := g.View(0), rand.New(rand.NewPCG(1, 2))

	best, mostWins := liarsdice.Move{}, -1
	for move := range v.LegalMoves().All() {
		wins := 0
		for range 200 {
			world, err := v.Sample(liarsdice.Seeded(random.Uint64()))
			if err == nil {
				world, err = world.Apply(move)
			}
			for err == nil && !world.Over() {
				legal := world.LegalMoves(world.Turn())
				pick := min(random.IntN(2*legal.Len()), legal.Len()-1) // half the time the last, a challenge
				world, err = world.Apply(legal.At(pick))
			}
			if err != nil {
				log.Fatal(err)
			}
			if world.Winner() == v.Seat {
				wins++
			}
		}
		if wins > mostWins {
			best, mostWins = move, wins
		}
	}
	fmt.Println("holding", v.Hand, "the bot bids", best)
	// Output: holding [2 4] the bot bids 1 four
}

// A test can start where it needs to: here in blue's palifico round, with red out.
func ExampleMidgame() {
	g, err := liarsdice.New(liarsdice.Config{
		Players:   []string{"red", "blue", "green", "gold"},
		Rules:     liarsdice.Perudo(),
		First:     1,
		StartDice: []int{0, 1, 2, 2},
		Midgame:   liarsdice.Midgame{Out: []liarsdice.Seat{0}, Palifico: true},
		RNG:       liarsdice.Scripted([][]liarsdice.Face{nil, {4}, {1, 1}, {2, 6}}),
	})
	if err != nil {
		log.Fatal(err)
	}
	if g, err = g.Bid(1, liarsdice.Bid{Quantity: 2, Face: 4}); err != nil {
		log.Fatal(err)
	}
	if g, err = g.Challenge(2); err != nil { // ones are not wild in this round
		log.Fatal(err)
	}
	fmt.Println("places:", g.Places())
	// Output: places: [4 3 0 0]
}
