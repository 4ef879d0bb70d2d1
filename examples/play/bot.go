package main

import (
	"math/rand/v2"

	"github.com/liarsdice/liarsdice"
)

const (
	bluffRate  = 0.15 // how often a bot bids on any face, whatever it holds
	safeEnough = 0.75 // a bot raises its quantity for as long as the bid is this likely to hold
)

// botMove picks the move that is likeliest to be right, and sometimes bluffs.
// It sees only the View, so it cannot cheat.
func botMove(v liarsdice.View, random *rand.Rand) liarsdice.Move {
	bid, odds := safestBid(v, random)
	if standing, ok := v.StandingBid(); ok {
		holds, exact := v.Chance(standing.Bid)
		// With two sides and a wild face every die counts, so a spot on can be certain.
		// Unless it costs the others a die, bots would call it in every round for ever.
		endless := exact == 1 && v.Rules.SpotOn != liarsdice.OthersLose
		switch {
		case v.CanSpotOn && !endless && exact > max(1-holds, odds):
			return liarsdice.Move{Seat: v.Seat, Action: liarsdice.ActionSpotOn}
		case 1-holds >= odds:
			return liarsdice.Move{Seat: v.Seat, Action: liarsdice.ActionChallenge}
		}
	}
	if random.Float64() < bluffRate {
		r := v.Ranges[random.IntN(len(v.Ranges))]
		bid = liarsdice.Bid{Quantity: max(r.Min, min(bid.Quantity, r.Max)), Face: r.Face}
	}
	return liarsdice.Move{Seat: v.Seat, Action: liarsdice.ActionBid, Bid: bid}
}

// safestBid returns a bid on the face that is safest to raise to, and the odds
// of that raise, which are 0 if no bid is left.
func safestBid(v liarsdice.View, random *rand.Rand) (liarsdice.Bid, float64) {
	chance := func(quantity int, face liarsdice.Face) float64 {
		atLeast, _ := v.Chance(liarsdice.Bid{Quantity: quantity, Face: face})
		return atLeast
	}
	var best liarsdice.BidRange
	odds := 0.0
	for _, i := range random.Perm(len(v.Ranges)) { // in random order, to break ties
		r := v.Ranges[i]
		if c := chance(r.Min, r.Face); c >= odds {
			best, odds = r, c
		}
	}
	bid := liarsdice.Bid{Quantity: best.Min, Face: best.Face}
	for bid.Quantity < best.Max && chance(bid.Quantity+1, bid.Face) >= safeEnough {
		bid.Quantity++
	}
	return bid, odds
}
