// Host serves one game of Liar's Dice over HTTP, with a secret token for each
// seat. Its arguments are any flags (see -h), and then the players' names. A name
// that looks like a flag or a rule is refused, unless it comes after "--".
//
//	curl -H "Authorization: Bearer $TOKEN" localhost:8080
//	curl -H "Authorization: Bearer $TOKEN" localhost:8080 \
//		-d '{"step":0,"action":"bid","bid":{"quantity":2,"face":3}}'
//
// Both answer with the seat's View, and a refused move with 422 and its MoveError.
// A view has only the latest finished round. To list all that came after round 2:
//
//	curl -H "Authorization: Bearer $TOKEN" "localhost:8080/rounds?after=2"
//
// With -timeout, the host moves for a player whose time is up, within a tenth of a
// second. It challenges, or opens the round with the lowest bid. Until the game is
// over, each view then comes with the header Time-Left-Ms: the whole milliseconds
// that the seat on turn in that view has left, or 0 if its time is up.
//
// Put TLS in front of it before you let it listen beyond loopback.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/liarsdice/liarsdice"
)

func main() {
	log.SetFlags(0)
	listener, t, err := open(os.Args[1:], os.Stdout)
	if err != nil {
		log.Fatal(err)
	}
	if t.timeout > 0 {
		go keepSweeping(t)
	}
	server := http.Server{Handler: t, ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second}
	log.Fatal(server.Serve(listener))
}

// sweepEvery is how often the host looks for a move that is overdue.
const sweepEvery = 20 * time.Millisecond

func keepSweeping(t *table) {
	for range time.Tick(sweepEvery) {
		if err := t.sweep(); err != nil {
			log.Print(err)
		}
	}
}

// open sets up the table that args ask for, and prints its address and tokens.
func open(args []string, out io.Writer) (net.Listener, *table, error) {
	flags := flag.NewFlagSet("host", flag.ExitOnError)
	addr := flags.String("addr", "127.0.0.1:8080", "the address to listen on")
	text := flags.String("rules", "classic", `classic or perudo, and any changes, as in "perudo spotOn=none"`)
	timeout := flags.Duration("timeout", 0, "the time for each move, such as 30s, after which the host moves for the player;\n0 means no limit")
	names, err := parseNames(flags, args)
	if err != nil {
		return nil, nil, err
	}
	if *timeout < 0 {
		return nil, nil, fmt.Errorf("-timeout is %v: it must be positive, or 0 for no limit", *timeout)
	}
	rules, err := liarsdice.ParseRules(*text)
	if err != nil {
		return nil, nil, fmt.Errorf("-rules: %w", err)
	}
	g, err := liarsdice.New(liarsdice.Config{Players: names, Rules: rules})
	if err != nil {
		return nil, nil, err
	}
	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		return nil, nil, err
	}
	t := newTable(g, *timeout, time.Now)
	lines := bufio.NewWriter(out)
	fmt.Fprintf(lines, "listening on http://%s\n", listener.Addr())
	for seat, token := range t.tokens {
		fmt.Fprintf(lines, "seat %d %q token %s\n", seat, names[seat], token)
	}
	fmt.Fprintf(lines, "rules %s\n", rules.Text())
	if err := lines.Flush(); err != nil {
		listener.Close() // nobody can play without the tokens
		return nil, nil, fmt.Errorf("cannot print the tokens: %w", err)
	}
	return listener, t, nil
}

// parseNames parses the flags in args, and returns the players' names. The flag
// package stops at the first name, so a late flag or an unquoted rule would be
// taken for a player.
func parseNames(flags *flag.FlagSet, args []string) ([]string, error) {
	var anyNames []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, anyNames = args[:i], args[i+1:]
	}
	_ = flags.Parse(args) // it exits on an error
	for _, name := range flags.Args() {
		switch {
		case strings.HasPrefix(name, "-"):
			return nil, fmt.Errorf("%q looks like a flag: put flags before the names, or put -- before a name like this", name)
		case strings.Contains(name, "="), strings.EqualFold(name, "classic"), strings.EqualFold(name, "perudo"):
			return nil, fmt.Errorf(`%q looks like a rule: quote all the rules, as in -rules "perudo spotOn=none", or put -- before a name like this`, name)
		}
	}
	if names := slices.Concat(flags.Args(), anyNames); len(names) > 0 {
		return names, nil
	}
	return []string{"red", "blue"}, nil
}
