#!/bin/sh
# Stands in for cargo and the system's tools, by the name it is called under.
case "${0##*/}" in
    id) echo 1000 ;;
    dpkg-query) if [ "$3" = libxi6 ]; then echo not-installed; else echo installed; fi ;;
    dotnet) printf '8.0.100 [/old/sdk]\n10.0.100 [/dotnet/sdk]\n' ;;
    *objdump) printf '\tDLL Name: KERNEL32.dll\n\tDLL Name: libstdc++-6.dll\n' ;;
    *)
        echo "ran: ${0##*/} $*" >&2
        if [ -n "$DOTNET_ROOT" ]; then echo "with .NET in $DOTNET_ROOT" >&2; fi
        [ ! -e broken ]
        ;;
esac
