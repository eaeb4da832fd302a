#!/usr/bin/env bash
# moody.sh FIRST LAST [SEED=DEED...]: a generator that does something wrong at those seeds. Every seventh level is in
# two parts. With BUFFER=1 it prints nothing before its end.

held=
put() { if [[ ${BUFFER:-} ]]; then held+=$1; else printf %s "$1"; fi; }

for ((seed = $1; seed <= $2; seed++)); do
    printf -v row '%*s' $((seed % 40 + 2)) ''
    ((seed % 7)) && pocket='' || pocket='#.'
    level="<${row// /.}>$pocket"$'\n\n'
    case " ${*:3} " in
    *" $seed=crash "*) echo "no room at $seed" >&2 && kill -SEGV $$ ;;
    *" $seed=cut "*) printf '%s<.' "$held" && exit 3 ;;
    *" $seed=late "*) printf %s "$held$level" && exit 4 ;;
    *" $seed=quit "*) break ;;
    *" $seed=hang "*) sleep 600 ;;
    *" $seed=slow "*) sleep 0.4 && put "$level" ;;
    *" $seed=chatter "*) yes blah >&2 ;;
    *" $seed=flood "*) yes '<..>' ;;
    *" $seed=skip "*) ;;
    *" $seed=twice "*) put "$level$level" ;;
    *" $seed=garble "*) put $'<..>\n.\n\n' ;;
    *" $seed=drift "*) if ((seed > $1)); then put $'<.>#.\n\n'; else put "$level"; fi ;;
    *" $seed=tire "*) if ((seed > $1)); then exit 5; else put "$level"; fi ;;
    *) put "$level" ;;
    esac
done
printf %s "$held"
