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

// A whole game. Each player makes the lowest bid, or challenges if that bid looks
// unlikely or no bid is left.
func Example_wholeGame() {
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue", "green"}, RNG: liarsdice.Seeded(1)})
	for err == nil && !g.Over() {
		seat := g.Turn()
		bid, canBid := g.MinBid()
		odds, _ := g.Chance(seat, bid)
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
	singular := []string{1: "as", "dos", "tres", "cuatro", "cinco", "seis"}
	plural := []string{1: "ases", "doses", "treses", "cuatros", "cincos", "seises"}
	spoken := func(b liarsdice.Bid) string {
		if b.Quantity == 1 {
			return "un " + singular[b.Face]
		}
		return fmt.Sprint(b.Quantity, " ", plural[b.Face])
	}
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
	for _, bid := range []liarsdice.Bid{{Quantity: 2, Face: 1}, {Quantity: 11, Face: 4}, {Quantity: 3, Face: 4}, {Quantity: 3, Face: 2}} {
		var refusal *liarsdice.MoveError
		if g, err = g.Bid(g.Turn(), bid); errors.As(err, &refusal) {
			fmt.Println(spanish(refusal))
		} else if err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// No puedes abrir con esa apuesta. Prueba con un dos.
	// No hay tantos dados en juego. Prueba con 10 cuatros.
	// Tienes que superar 3 cuatros. Prueba con 4 doses.
}

// With seeded dice, the same config and the same moves always give the same game.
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

// Scripted dice deal exactly the hands that a test needs.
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

// Perudo's spot on is called calza, and may be called out of turn. Here the two
// fours and a wild one make the bid exactly right, so green wins back a die.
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

// A game's tutorial deals the hands of its lesson in round 1, and real dice after
// that. To check and resume a saved game, build the same RNG from the same key.
func ExampleRNGFunc() {
	tutorialDice := func(key [32]byte) liarsdice.RNG {
		lesson, rest := liarsdice.Scripted([][]liarsdice.Face{{1, 4, 4, 4, 6}, {2, 2, 3, 5, 6}}), liarsdice.Keyed(key)
		return liarsdice.RNGFunc(func(t liarsdice.Throw) (liarsdice.Hand, error) {
			if t.Round == 1 {
				return lesson.Roll(t)
			}
			return rest.Roll(t)
		})
	}

	var key [32]byte
	if _, err := cryptorand.Read(key[:]); err != nil {
		log.Fatal(err)
	}
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"pupil", "teacher"}, RNG: tutorialDice(key)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the pupil holds", g.Hand(0))
	if g, err = g.Bid(0, liarsdice.Bid{Quantity: 3, Face: 4}); err != nil {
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
	if err := rec.Verify(tutorialDice(key)); err != nil {
		log.Fatal(err)
	}
	resumed, err := liarsdice.Replay(rec, tutorialDice(key))
	if err != nil {
		log.Fatal(err)
	}
	if resumed, err = resumed.Challenge(1); err != nil {
		log.Fatal(err)
	}
	fmt.Println(resumed)
	fmt.Println("both rounds verify:", resumed.Record().Verify(tutorialDice(key)) == nil)
	// Output:
	// the pupil holds [1 4 4 4 6]
	// round 2: "pupil" has 5, "teacher" has 4; "teacher" to move
	// both rounds verify: true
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
	resumed, err := liarsdice.Replay(rec, nil) // later rounds get unpredictable dice
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(resumed.Equal(g), resumed)
	// Output: true round 1: "red" has 5, "blue" has 5; "red" bid 2 fives; "blue" to move
}

// A bug report becomes a test: load its record, script the next round, play on and
// check the result. Here the report asks why blue lost round 2: its own one was wild.
func ExampleReplay_bugReport() {
	rec, err := liarsdice.ReadRecord(strings.NewReader(`{
		"format": 1, "players": ["red", "blue"], "rules": {"wild": 1}, "first": 0,
		"rounds": [{"hands": [[2, 3], [5, 5]], "moves": [
			{"seat": 0, "action": "bid", "bid": {"quantity": 2, "face": 6}}]}]}`))
	if err != nil {
		log.Fatal(err)
	}
	// A script counts from round 1, so pad it with a nil for each recorded round.
	script := make([][][]liarsdice.Face, len(rec.Rounds))
	script = append(script, [][]liarsdice.Face{{4}, {1, 6}}) // red will have lost a die
	g, err := liarsdice.Replay(rec, liarsdice.Scripted(script...))
	if err != nil {
		log.Fatal(err)
	}
	g, err = g.Apply(
		liarsdice.Move{Seat: 1, Action: liarsdice.ActionChallenge},
		liarsdice.Move{Seat: 0, Action: liarsdice.ActionBid, Bid: liarsdice.Bid{Quantity: 2, Face: 4}},
		liarsdice.Move{Seat: 1, Action: liarsdice.ActionChallenge},
	)
	if err != nil {
		log.Fatal(err)
	}
	round, _ := g.LastRound()
	fmt.Println(round.Hands, "hold", round.Count, "against a bid of", round.Bid)
	fmt.Println(g.Player(round.Loser).Name, "loses a die")
	// Output:
	// [[4] [1 6]] hold 2 against a bid of 2 fours
	// blue loses a die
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
// The key is stored beside it, so that every load rolls the same dice in later rounds.
func ExampleReadRecord_withKey() {
	type row struct {
		Record json.RawMessage `json:"record,omitempty"`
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
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue", "green", "gold"}, RNG: liarsdice.Keyed(key)})
	if err != nil {
		log.Fatal(err)
	}
	record, err := json.Marshal(g.Record())
	if err != nil {
		log.Fatal(err)
	}

	for _, storedKey := range [][]byte{key[:], make([]byte, 32), nil} {
		saved, err := json.Marshal(row{Record: record, Key: storedKey})
		if err != nil {
			log.Fatal(err)
		}
		switch loaded, err := load(saved); {
		case errors.Is(err, liarsdice.ErrInvalidRecord):
			fmt.Println("the record is damaged, or has another key")
		case err != nil:
			fmt.Println(err)
		default:
			fmt.Println("loaded the same game:", loaded.Equal(g))
		}
	}
	// Output:
	// loaded the same game: true
	// the record is damaged, or has another key
	// the key is missing or damaged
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
		g, err = g.Apply(likeliestMove(g))
	}
	if err != nil {
		log.Fatal(err)
	}

	check := func(revealed [32]byte, rec liarsdice.Record) error {
		if sha256.Sum256(revealed[:]) != published {
			return errors.New("the key does not have the published hash")
		}
		if err := rec.Verify(liarsdice.Keyed(revealed)); err != nil {
			return err
		}
		replayed, err := liarsdice.Replay(rec, nil)
		if err == nil && !replayed.Over() { // Verify accepts an unfinished game
			return errors.New("the record is cut short")
		}
		return err
	}
	earlier, _ := g.At(g.Step() - 1)
	fmt.Println(check(key, g.Record()))
	fmt.Println(check([32]byte{}, g.Record()))
	fmt.Println(check(key, earlier.Record()))
	// Output:
	// <nil>
	// the key does not have the published hash
	// the record is cut short
}

// A bot that searches the real Game cheats, since that knows every hand. This one
// has only its View, and searches in samples of it.
func ExampleView_Sample() {
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue"}, RNG: liarsdice.Seeded(7)})
	if err != nil {
		log.Fatal(err)
	}
	for random := rand.New(rand.NewPCG(1, 2)); g.RoundNumber() == 1 && !g.Over(); {
		v := g.View(g.Turn())
		move, err := bestMove(v, 200, random)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s holds %v: %v\n", g.Player(v.Seat).Name, v.Hand, move)
		if g, err = g.Apply(move); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// red holds [2 3 3 3 4]: 1 one
	// blue holds [3 5 5 6 6]: 1 two
	// red holds [2 3 3 3 4]: 1 three
	// blue holds [3 5 5 6 6]: 1 four
	// red holds [2 3 3 3 4]: 2 threes
	// blue holds [3 5 5 6 6]: 2 sixes
	// red holds [2 3 3 3 4]: 3 threes
	// blue holds [3 5 5 6 6]: challenge
}

// bestMove tries every legal move in the given number of samples, and plays out the
// round each time. It returns the move that leaves the seat the largest share of the
// dice.
//
// Its samples trust the bidder. Fair ones would ignore what the standing bid tells
// of that hand, and the search would then play no better than likeliestMove.
//
// With two sides, a wild face and a spot on that regains a die, two of these bots can
// play for ever, so limit the rounds under such rules.
func bestMove(v liarsdice.View, samples int, random *rand.Rand) (liarsdice.Move, error) {
	legal := v.LegalMoves()
	switch {
	case v.Seat != v.Turn || legal.Len() == 0:
		// A seat out of turn may also do nothing, which this search cannot weigh.
		return liarsdice.Move{}, errors.New("this seat is not on turn")
	case samples < 1:
		return liarsdice.Move{}, errors.New("the search needs at least one sample")
	}
	scores := make([]float64, legal.Len())
	for range samples {
		sample, err := v.Sample(trustTheBidder(v, random.Uint64()))
		if err != nil {
			return liarsdice.Move{}, err
		}
		for i := range scores {
			g, err := sample.Apply(legal.At(i))
			for err == nil && g.RoundNumber() == 1 && !g.Over() { // the view's round is the sample's round 1
				g, err = g.Apply(likeliestMove(g))
			}
			if err != nil {
				return liarsdice.Move{}, err
			}
			scores[i] += float64(g.Player(v.Seat).Dice) / float64(g.TotalDice())
		}
	}
	return legal.At(slices.Index(scores, slices.Max(scores))), nil
}

// likeliestMove returns the challenge or bid that is likeliest to be right, for
// the seat on turn. It uses only what that seat may know, and works under any
// rules. It takes a Game because a View for each move would make a search slow.
func likeliestMove(g liarsdice.Game) liarsdice.Move {
	seat := g.Turn()
	best, bestOdds := liarsdice.Move{Seat: seat}, -1.0
	if standing, ok := g.StandingBid(); ok {
		holds, _ := g.Chance(seat, standing.Bid)
		best.Action, bestOdds = liarsdice.ActionChallenge, 1-holds
	}
	legal := g.LegalMoves(seat)
	for face := liarsdice.Face(1); face <= 6; face++ {
		if bids, ok := legal.BidsOn(face); ok {
			lowest := liarsdice.Bid{Quantity: bids.Min, Face: face}
			odds, _ := g.Chance(seat, lowest)
			// Of two bids that are as likely, take the one of fewer dice.
			if odds > bestOdds || odds == bestOdds && lowest.Quantity < best.Bid.Quantity {
				best.Action, best.Bid, bestOdds = liarsdice.ActionBid, lowest, odds
			}
		}
	}
	return best
}

// Under calza, a seat that is not on turn may call spot on, or do nothing. Green
// holds one of the 2 fours, and exactly one more is likely enough to try.
func ExampleView_Chance() {
	g, err := liarsdice.New(liarsdice.Config{
		Players:   []string{"red", "blue", "green"},
		Rules:     liarsdice.Perudo(),
		StartDice: []int{1, 1, 2},
		RNG:       liarsdice.Scripted([][]liarsdice.Face{{4}, {5}, {3, 4}}),
	})
	if err != nil {
		log.Fatal(err)
	}
	if g, err = g.Bid(0, liarsdice.Bid{Quantity: 2, Face: 4}); err != nil {
		log.Fatal(err)
	}
	for _, p := range g.Players() {
		if p.Seat != g.Turn() && wantsCalza(g.View(p.Seat)) {
			if g, err = g.SpotOn(p.Seat); err != nil {
				log.Fatal(err)
			}
			break
		}
	}
	fmt.Println(g)
	// Output: round 2: "red" has 1, "blue" has 1, "green" has 3; "green" to move
}

// wantsCalza decides for a seat that is not on turn. It calls only with a die to win
// back, and at odds of over 40%. Chance ignores what the bid tells, so in Perudo,
// against bots that play by the odds, about half of those calls are right.
//
// It leaves alone a bid that is sure to hold. If this hand covers that bid by
// itself, the bidder probably holds one more.
func wantsCalza(v liarsdice.View) bool {
	standing, _ := v.StandingBid()
	atLeast, exactly := v.Chance(standing.Bid)
	return v.CanSpotOn && v.Hand.Len() < v.Rules.DicePerPlayer && exactly > 0.4 && atLeast < 1
}

// People tend to bid on what they hold. A bot can believe so by sampling with
// dice that favour the bidder.
func ExampleView_Sample_belief() {
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue"}})
	if err != nil {
		log.Fatal(err)
	}
	if g, err = g.Bid(0, liarsdice.Bid{Quantity: 2, Face: 5}); err != nil {
		log.Fatal(err)
	}
	v, fives := g.View(1), 0
	for seed := range uint64(1000) {
		sample, err := v.Sample(trustTheBidder(v, seed))
		if err != nil {
			log.Fatal(err)
		}
		fives += sample.Hand(0).Count(5)
	}
	fmt.Printf("blue expects red to hold %.1f fives, where fair dice give %.1f\n", float64(fives)/1000, 5.0/6)
	// Output: blue expects red to hold 1.3 fives, where fair dice give 0.8
}

// trustTheBidder returns dice for a sample of v. They roll the bidder's hand
// twice, and keep the one with more dice that count towards the standing bid.
func trustTheBidder(v liarsdice.View, seed uint64) liarsdice.RNG {
	fair, again := liarsdice.Seeded(seed), liarsdice.Seeded(^seed)
	standing, _ := v.StandingBid() // its Seat is NoSeat if nobody has bid
	support := func(h liarsdice.Hand) int {
		if standing.Bid.Face == v.Wild {
			return h.Count(v.Wild)
		}
		return h.Count(standing.Bid.Face) + h.Count(v.Wild)
	}
	return liarsdice.RNGFunc(func(t liarsdice.Throw) (liarsdice.Hand, error) {
		first, err := fair.Roll(t)
		// The same RNG rolls the sample's later rounds. Without the test of
		// t.Round, it would rig every one of them too.
		if err != nil || t.Round != 1 || t.Seat != standing.Seat {
			return first, err
		}
		second, err := again.Roll(t)
		if err != nil || support(second) > support(first) {
			return second, err
		}
		return first, nil
	})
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

// A program that adopts this library takes over its games in progress. It takes each
// one when a round has been dealt but has no bid yet, and the players keep their hands.
func Example_takeOver() {
	old := oldGame{
		Players: []oldPlayer{
			{Name: "red", Hand: []liarsdice.Face{2, 2, 5}},
			{Name: "blue", HadPalifico: true},
			{Name: "green", Hand: []liarsdice.Face{6}, HadPalifico: true},
			{Name: "gold", Hand: []liarsdice.Face{1, 3, 4, 4}},
		},
		Turn: 3,
	}
	var key [32]byte // a new one for each game
	if _, err := cryptorand.Read(key[:]); err != nil {
		log.Fatal(err)
	}
	// Publish the key's hash now, before any move. Players can later prove the dice from
	// round 2 on only if they saw it. Without it, a host could deal what it likes, and
	// search afterwards for a key that gives those hands.
	keyHash := sha256.Sum256(key[:])
	kept := old.hands()
	g, err := takeOver(old, liarsdice.Perudo(), keptThenKeyed(kept, key))
	if err != nil {
		log.Fatal(err)
	}

	// Store the record, the key, its hash and the kept hands in place of the old save.
	record, err := json.Marshal(g.Record())
	if err != nil {
		log.Fatal(err)
	}
	saved, err := json.Marshal(storedGame{Record: record, Key: key[:], KeyHash: keyHash[:], Kept: kept})
	if err != nil {
		log.Fatal(err)
	}

	// Load the game from that alone.
	var row storedGame
	if err := json.Unmarshal(saved, &row); err != nil {
		log.Fatal(err)
	}
	if g, err = row.load(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(g)
	fmt.Println("gold still holds", g.Hand(g.SeatOf("gold")))

	for !g.Over() {
		if g, err = g.Apply(likeliestMove(g)); err != nil {
			log.Fatal(err)
		}
	}
	// A later save replaces only the record: every load needs all the rest.
	if row.Record, err = json.Marshal(g.Record()); err != nil {
		log.Fatal(err)
	}
	finished, err := row.load()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the finished game verifies and loads:", finished.Equal(g))
	// Output:
	// round 1: "red" has 3, "blue" has 0, "green" has 1, "gold" has 4; "gold" to move
	// gold still holds [1 3 4 4]
	// the finished game verifies and loads: true
}

// An oldGame is what another engine might have saved once it had dealt a round, and
// before that round's first bid.
type oldGame struct {
	Players  []oldPlayer // in the order of play
	Turn     int         // the index of the player on turn, who therefore opens the round
	Palifico bool        // whether this is that player's palifico round
}

type oldPlayer struct {
	Name        string
	Hand        []liarsdice.Face // empty once the player is out
	HadPalifico bool
}

// hands returns the players' hands by seat.
func (old oldGame) hands() [][]liarsdice.Face {
	var hands [][]liarsdice.Face
	for _, p := range old.Players {
		hands = append(hands, p.Hand)
	}
	return hands
}

// takeOver starts a game at the round of old, under the rules that the old engine
// played. It only counts the dice in each old hand: rng deals the hands themselves.
func takeOver(old oldGame, rules liarsdice.Rules, rng liarsdice.RNG) (liarsdice.Game, error) {
	c := liarsdice.Config{
		Rules:   rules,
		RNG:     rng,
		First:   liarsdice.Seat(old.Turn),
		Midgame: liarsdice.Midgame{Palifico: old.Palifico},
	}
	for seat, p := range old.Players {
		c.Players = append(c.Players, p.Name)
		c.StartDice = append(c.StartDice, len(p.Hand))
		if len(p.Hand) == 0 {
			c.Midgame.Out = append(c.Midgame.Out, liarsdice.Seat(seat))
		}
		if p.HadPalifico {
			c.Midgame.HadPalifico = append(c.Midgame.HadPalifico, liarsdice.Seat(seat))
		}
	}
	return liarsdice.New(c)
}

// keptThenKeyed returns dice that deal the kept hands in round 1, and those of
// Keyed(key) after it. With no kept hands, every round has the dice of Keyed(key), so
// it also serves for a new game, or for a round that starts again with new dice.
func keptThenKeyed(kept [][]liarsdice.Face, key [32]byte) liarsdice.RNG {
	first, rest := liarsdice.Scripted(kept), liarsdice.Keyed(key)
	return liarsdice.RNGFunc(func(t liarsdice.Throw) (liarsdice.Hand, error) {
		if t.Round == 1 && len(kept) > 0 {
			return first.Roll(t)
		}
		return rest.Roll(t)
	})
}

// A storedGame is what the host stores for each game, whether or not it was taken
// over. All of it but the key's hash is secret until the game is over.
type storedGame struct {
	Record  json.RawMessage    `json:"record,omitempty"`
	Key     []byte             `json:"key"`
	KeyHash []byte             `json:"keyHash,omitempty"` // the key's SHA-256; a game that was not taken over needs none
	Kept    [][]liarsdice.Face `json:"kept,omitempty"`    // by seat; empty if no hands were kept
}

// load checks the key against its hash, and the record's hands against the kept hands
// and the key. It then returns the record's game.
func (s storedGame) load() (liarsdice.Game, error) {
	if len(s.Key) != 32 {
		return liarsdice.Game{}, errors.New("the key is missing or damaged")
	}
	// Kept hands do not come from the key, so in round 1 only the hash can show a wrong one.
	if len(s.Kept) > 0 && len(s.KeyHash) == 0 {
		return liarsdice.Game{}, errors.New("hands were kept, but the key's hash is missing")
	}
	if hash := sha256.Sum256(s.Key); len(s.KeyHash) > 0 && !bytes.Equal(hash[:], s.KeyHash) {
		return liarsdice.Game{}, errors.New("the key does not match its stored hash")
	}
	rng := keptThenKeyed(s.Kept, [32]byte(s.Key))
	rec, err := liarsdice.ReadRecord(bytes.NewReader(s.Record))
	if err == nil {
		err = rec.Verify(rng)
	}
	if err != nil {
		return liarsdice.Game{}, err
	}
	return liarsdice.Replay(rec, rng)
}
