module github.com/liarsdice/liarsdice

go 1.24
