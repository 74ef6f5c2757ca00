#!/bin/sh
# Stands in for cargo and the system's tools, by the name it is called under.
case "${0##*/}" in
    id) echo 1000 ;;
    dpkg-query) if [ "$3" = libxi6 ]; then echo not-installed; else echo installed; fi ;;
    *) echo "ran: ${0##*/} $*" >&2 && [ ! -e broken ] ;;
esac
