package main

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/liarsdice/liarsdice"
)

const help = `  3 4, three fours   bid that the table holds at least 3 fours
  liar               challenge the standing bid
  spot on            call the bid exactly right, where the rules allow it;
                     this program offers it only on your turn
  resign             give up your dice
  help, h            show this
  quit, q            leave`

// A terminal shows views and asks for moves.
type terminal struct {
	in  *bufio.Reader
	out *bufio.Writer // it keeps its first error, for flush to report
}

func (t terminal) say(format string, args ...any) { fmt.Fprintf(t.out, format+"\n", args...) }

// flush shows all that has been said, or reports why it could not be written.
func (t terminal) flush() error {
	if err := t.out.Flush(); err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	return nil
}

// ask returns a legal move for the seat on turn, or io.EOF if the person leaves.
func (t terminal) ask(g liarsdice.Game) (liarsdice.Move, error) {
	t.showChoices(g.View(g.Turn()))
	for {
		fmt.Fprint(t.out, "> ")
		if err := t.flush(); err != nil {
			return liarsdice.Move{}, err
		}
		line, err := t.in.ReadString('\n')
		if line == "" {
			t.say("")
			return liarsdice.Move{}, err
		}
		switch command(line) {
		case "q", "quit", "exit":
			return liarsdice.Move{}, io.EOF
		case "h", "help", "help?", "?":
			t.say(help)
			continue
		}
		move, err := liarsdice.ParseMove(g.Turn(), strings.TrimSpace(line))
		if err == nil {
			_, err = g.Apply(move) // only to check the move, since g does not change
		}
		if err == nil {
			return move, nil
		}
		t.say("Sorry, %v.", err)
	}
}

// command returns a line in lower case, without the spaces, punctuation or byte
// order mark around it. A question mark stays, so that "quit?" does not quit.
func command(line string) string {
	return strings.TrimFunc(strings.ToLower(line), func(r rune) bool {
		return r != '?' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

func (t terminal) showChoices(v liarsdice.View) {
	t.say("Your dice: %s, of %d on the table.", strings.Trim(v.Hand.String(), "[]"), v.TotalDice)
	if standing, ok := v.StandingBid(); ok {
		atLeast, exactly := v.Chance(standing.Bid)
		t.say("The bid is %v: %.0f%% to hold, %.0f%% to be exact.", standing, 100*atLeast, 100*exactly)
	}
	var choices []string
	if len(v.Ranges) > 0 {
		t.say("You may bid %s.", describe(v.Ranges))
		lowest := liarsdice.Bid{Quantity: v.Ranges[0].Min, Face: v.Ranges[0].Face}
		choices = append(choices, fmt.Sprintf("a bid (such as %q)", lowest))
	}
	if v.CanChallenge {
		choices = append(choices, `"liar"`)
	}
	if v.CanSpotOn {
		choices = append(choices, `"spot on"`)
	}
	t.say(`Type %s or "help".`, strings.Join(choices, ", "))
}

// describe puts ranges into words, with the faces that share a range together:
// "2 sixes, or 3 to 10 fours or fives".
func describe(ranges []liarsdice.BidRange) string {
	var quantities []string        // such as "3 to 10", each once, in the order of ranges
	faces := map[string][]string{} // the faces that each of those is for
	for _, r := range ranges {
		quantity := fmt.Sprintf("%d to %d", r.Min, r.Max)
		if r.Min == r.Max {
			quantity = strconv.Itoa(r.Max) // not "exactly 2": typed back, that word calls spot on
		}
		if !slices.Contains(quantities, quantity) {
			quantities = append(quantities, quantity)
		}
		highest := liarsdice.Bid{Quantity: r.Max, Face: r.Face}
		_, face, _ := strings.Cut(highest.String(), " ") // "six" or "sixes"
		faces[quantity] = append(faces[quantity], face)
	}
	var groups []string
	for _, quantity := range quantities {
		groups = append(groups, quantity+" "+list(faces[quantity], " or "))
	}
	return list(groups, ", or ")
}

// list joins one or more items with commas, but puts beforeLast before the last one.
func list(items []string, beforeLast string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + beforeLast + items[last]
}

// catchUp shows seat the round in play from its start, or how the game ended.
// If the last move ended a round, that move and its reveal come first, since the
// program may have stopped after it saved them and before it showed them.
func (t terminal) catchUp(g liarsdice.Game, seat liarsdice.Seat) error {
	v := g.View(seat)
	if v.LastRound != nil && len(v.Bids) == 0 {
		before, _ := g.At(g.Step() - 1)
		t.showMove(v.LastRound.End, before.View(seat), v)
		return nil
	}
	then, _ := g.At(g.Step() - len(v.Bids))
	t.showRound(then.View(seat))
	for _, m := range v.Bids {
		next, err := then.Apply(m)
		if err != nil {
			return err
		}
		t.showMove(m, then.View(seat), next.View(seat))
		then = next
	}
	return nil
}

// showRound shows the start of a round, or how the game ended.
func (t terminal) showRound(v liarsdice.View) {
	if v.Winner != liarsdice.NoSeat {
		t.showPlaces(v)
		return
	}
	var counts []string
	for _, p := range v.Players {
		counts = append(counts, fmt.Sprint(name(v, p.Seat), " ", p.Dice))
	}
	t.say("\nRound %d. Dice: %s.", v.RoundNumber, strings.Join(counts, ", "))
	switch {
	case v.Palifico && v.Rules.Palifico == liarsdice.OneDieFree:
		t.say("Palifico! Nothing is wild, and only a player with one die may change the face.")
	case v.Palifico:
		t.say("Palifico! Nothing is wild, and the opening bid fixes the face.")
	case v.Rules.WildBids == liarsdice.NoWildBids:
		t.say("%ds are wild, and cannot be bid.", v.Wild)
	case v.Rules.WildBids == liarsdice.NoWildOpening:
		t.say("%ds are wild, and cannot open the round.", v.Wild)
	case v.Wild != 0:
		t.say("%ds are wild.", v.Wild)
	}
}

func (t terminal) showPlaces(v liarsdice.View) {
	t.say("\n%s won the game!\nThe finishing order:", name(v, v.Winner))
	byPlace := func(a, b liarsdice.Player) int { return v.Places[a.Seat] - v.Places[b.Seat] }
	for _, p := range slices.SortedStableFunc(slices.Values(v.Players), byPlace) {
		t.say("  %d. %s", v.Places[p.Seat], name(v, p.Seat))
	}
}

// showMove shows m, given the views before and after it.
func (t terminal) showMove(m liarsdice.Move, before, after liarsdice.View) {
	t.say("  %s: %v", name(after, m.Seat), m)
	switch {
	case m.Action != liarsdice.ActionBid:
		t.showReveal(*after.LastRound, after)
		t.showRound(after)
	case after.Wild != before.Wild:
		t.say("%ds are no longer wild in this round.", before.Wild)
	}
}

func (t terminal) showReveal(r liarsdice.Round, v liarsdice.View) {
	t.say("")
	for seat, hand := range r.Hands {
		dice := ""
		for _, f := range hand.Faces() {
			if r.Counts(f) {
				dice += fmt.Sprintf("[%d]", f)
			} else {
				dice += fmt.Sprintf(" %d ", f)
			}
		}
		if dice != "" {
			t.say("    %-6s %s", name(v, liarsdice.Seat(seat)), strings.TrimRight(dice, " "))
		}
	}
	if r.Bidder != liarsdice.NoSeat {
		t.say("  The bid was %v, and the table had %d.", r.Bid, r.Count)
	}
	if r.Loser == liarsdice.NoSeat {
		t.say("  Spot on!")
	}
	for seat, left := range r.DiceAfter {
		switch who, had := name(v, liarsdice.Seat(seat)), r.Hands[seat].Len(); {
		case left == 0 && had == 1:
			t.say("  %s lost a last die and went out.", who)
		case left == 0 && had > 1:
			t.say("  %s went out.", who)
		case left < had:
			t.say("  %s lost a die.", who)
		case left > had:
			t.say("  %s won a die back.", who)
		}
	}
}

func name(v liarsdice.View, seat liarsdice.Seat) string { return printable(v.Players[seat].Name) }

// printable quotes text that could move the cursor or start a line, as a name
// from a saved file might.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return strconv.Quote(text)
	}
	return text
}
