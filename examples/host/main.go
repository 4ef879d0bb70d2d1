// Host serves one table of Liar's Dice over HTTP, with a secret token for each
// seat. Its arguments are the players' names, after any flags: see -h.
//
//	curl -H "Authorization: Bearer $TOKEN" localhost:8080
//	curl -H "Authorization: Bearer $TOKEN" localhost:8080 \
//		-d '{"step":0,"action":"bid","bid":{"quantity":2,"face":3}}'
//
// Both answer with the seat's View, and a refused move with 422 and its MoveError.
// Put TLS in front of it before you let it listen beyond loopback.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/liarsdice/liarsdice"
)

func main() {
	log.SetFlags(0)
	listener, t, err := open(os.Args[1:], os.Stdout)
	if err != nil {
		log.Fatal(err)
	}
	server := http.Server{Handler: t, ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second}
	log.Fatal(server.Serve(listener))
}

// open sets up the table that args ask for, and prints its address and tokens.
func open(args []string, out io.Writer) (net.Listener, *table, error) {
	flags := flag.NewFlagSet("host", flag.ExitOnError)
	addr := flags.String("addr", "127.0.0.1:8080", "the address to listen on")
	text := flags.String("rules", "classic", `classic or perudo, and any changes, as in "perudo spotOn=none"`)
	_ = flags.Parse(args) // it exits on an error
	rules, err := liarsdice.ParseRules(*text)
	if err != nil {
		return nil, nil, fmt.Errorf("-rules: %w", err)
	}
	names := flags.Args()
	if len(names) == 0 {
		names = []string{"red", "blue"}
	}
	g, err := liarsdice.New(liarsdice.Config{Players: names, Rules: rules})
	if err != nil {
		return nil, nil, err
	}
	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		return nil, nil, err
	}
	t := newTable(g)
	fmt.Fprintf(out, "listening on http://%s\n", listener.Addr())
	for seat, token := range t.tokens {
		fmt.Fprintf(out, "seat %d %q token %s\n", seat, names[seat], token)
	}
	return listener, t, nil
}
