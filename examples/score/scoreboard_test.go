// This folder shows how to test a game that is built on liarsdice. The scoreboard
// stands for a feature of your own, and the other files are the part to copy:
// helpers_test.go suits any game, reach_test.go checks what its random games reach,
// and score_test.go has three kinds of test.
package score

import "github.com/liarsdice/liarsdice"

// scoreboard returns the points of each seat. A right challenge earns 1 point, and a
// right spot on earns 3. A player who forfeits goes back to 0.
func scoreboard(g liarsdice.Game) []int {
	points := make([]int, len(g.Players()))
	for _, r := range g.Rounds() {
		caller := r.End.Seat
		right := r.Loser != caller
		switch {
		case r.End.Action == liarsdice.ActionChallenge && right:
			points[caller]++
		case r.End.Action == liarsdice.ActionSpotOn && right:
			points[caller] += 3
		case r.End.Action == liarsdice.ActionForfeit:
			points[caller] = 0
		}
	}
	return points
}
