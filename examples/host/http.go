package main

import (
	"bytes"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"io"
	"log"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/liarsdice/liarsdice"
)

// A request is a move, and the Step of the View that it was made on.
type request struct {
	liarsdice.Move
	Step *int `json:"step"`
}

// A problem is the body of every answer that is not a View, a list of rounds or a
// MoveError.
type problem struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (t *table) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	token := bearerToken(r)
	switch seat := t.seatOf(token); {
	case r.URL.Path != "/" && r.URL.Path != "/rounds":
		reply(w, http.StatusNotFound, problem{"not-found", "the table is at /"})
	case seat == liarsdice.NoSeat:
		challenge := `Bearer realm="liarsdice"`
		if token != "" { // RFC 6750, section 3, has no error code for a request without one
			challenge += `, error="invalid_token"`
		}
		w.Header().Set("WWW-Authenticate", challenge)
		reply(w, http.StatusUnauthorized, problem{"bad-token", "send your seat's token as Authorization: Bearer TOKEN"})
	case r.URL.Path == "/rounds":
		t.getRounds(w, r)
	case r.Method == http.MethodGet, r.Method == http.MethodHead:
		t.replyView(w, t.current(), seat)
	case r.Method == http.MethodPost:
		t.post(w, r, seat)
	default:
		w.Header().Set("Allow", "GET, HEAD, POST")
		reply(w, http.StatusMethodNotAllowed, problem{"bad-method", "GET a view, or POST a move"})
	}
}

// bearerToken returns the request's token, or "". As RFC 9110 and RFC 6750 say, the
// scheme is in any letter case, and one or more spaces follow it.
func bearerToken(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimLeft(token, " ")
}

// seatOf returns the seat that has this token, or NoSeat.
func (t *table) seatOf(given string) liarsdice.Seat {
	return liarsdice.Seat(slices.IndexFunc(t.tokens, func(token string) bool {
		return subtle.ConstantTimeCompare([]byte(token), []byte(given)) == 1
	}))
}

func (t *table) post(w http.ResponseWriter, r *http.Request, seat liarsdice.Seat) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 1024))
	if errors.As(err, new(*http.MaxBytesError)) {
		reply(w, http.StatusRequestEntityTooLarge, problem{"too-large", "a move takes at most 1024 bytes"})
		return
	}
	body = bytes.TrimPrefix(body, []byte("\uFEFF")) // a byte order mark, as a file from Windows may have
	var req request
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err != nil || !json.Valid(body) || decoder.Decode(&req) != nil || req.Step == nil {
		reply(w, http.StatusBadRequest, problem{"malformed", `send JSON like {"step":0,"action":"bid","bid":{"quantity":2,"face":3}}`})
		return
	}
	req.Seat = seat // from the token, whatever the body says

	var refusal *liarsdice.MoveError
	switch g, err := t.apply(req.Move, *req.Step); {
	case err == nil:
		t.replyView(w, g, seat)
	case errors.As(err, &refusal):
		reply(w, http.StatusUnprocessableEntity, refusal)
	case errors.Is(err, errStale):
		reply(w, http.StatusConflict, problem{"stale", err.Error()})
	default: // the RNG failed, and its error is not for players
		log.Print(err)
		reply(w, http.StatusInternalServerError, problem{string(liarsdice.ErrRollFailed), "the dice could not be rolled"})
	}
}

// getRounds answers with the finished rounds whose number is above the query's
// "after". They are public, so every seat gets the same.
func (t *table) getRounds(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		reply(w, http.StatusMethodNotAllowed, problem{"bad-method", "GET the rounds, or POST a move to /"})
		return
	}
	after, ok := parseAfter(r.URL.RawQuery)
	if !ok {
		reply(w, http.StatusBadRequest, problem{"malformed", "give after once, as a whole number from 0 up, as in /rounds?after=2"})
		return
	}
	rounds := t.current().Rounds() // round n is at index n-1
	reply(w, http.StatusOK, rounds[min(after, len(rounds)):])
}

// parseAfter returns the number that a query gives for "after", or 0 if it has none.
func parseAfter(rawQuery string) (after int, ok bool) {
	query, err := url.ParseQuery(rawQuery) // URL.Query would silently drop a malformed value
	if err != nil || !query.Has("after") {
		return 0, err == nil
	}
	n, err := strconv.ParseUint(query.Get("after"), 10, strconv.IntSize-1) // it must fit an int
	return int(n), err == nil && len(query["after"]) == 1
}

// replyView answers with the seat's view of g, and the time left for the next move.
// The deadline itself would mislead a client whose clock differs from the host's.
func (t *table) replyView(w http.ResponseWriter, g timedGame, seat liarsdice.Seat) {
	if !g.deadline.IsZero() {
		left := max(0, g.deadline.Sub(t.now())) // the deadline passes a little before the sweep comes
		w.Header().Set("Time-Left-Ms", strconv.FormatInt(left.Milliseconds(), 10))
	}
	reply(w, http.StatusOK, g.View(seat))
}

func reply[T liarsdice.View | []liarsdice.Round | *liarsdice.MoveError | problem](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the client has gone
}
