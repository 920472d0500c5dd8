# shellcheck shell=bash
# What every trial may use.

# The program, within MEMORY megabytes and TIME seconds, so that a refusal that comes late has the wrong words.
# The system stops it at twice those and a margin, in case it does not stop itself. AddressSanitizer cannot run
# under ulimit, and has a cap of its own.
jocus() (
    local memory=${MEMORY-200} time=${TIME-20}
    local cap=$((2 * memory + 400))
    export ASAN_OPTIONS=hard_rss_limit_mb=$cap
    [[ -z ${UNSANITIZED-} ]] || ulimit -d $((cap * 1024))
    exec timeout -s KILL $((2 * time + 5)) jocus "$@" --memory "${memory}M" --time "$time" --no-store --lang "${SPEECH-en}"
)

# repeated N TEXT: the text N times, with each @ replaced by a count from 1, and \n by a new line.
repeated() {
    awk -v times="$1" -v text="$2" 'BEGIN {
        pieces = split(text, piece, "@")
        for (i = 1; i <= times; i++) for (j = 1; j <= pieces; j++) printf "%s%s", (j > 1 ? i : ""), piece[j]
    }'
}

# padded N: standard input, and then line breaks up to N bytes in all.
padded() {
    { cat; yes '' || true; } | head -c "$1"
}

# tally WORDS: how many times the expression matches standard input, as "[N]".
tally() {
    echo "[$(grep -oE -- "$1" | wc -l)]"
}

# length KEY...: the length of that member of the JSON on standard input, as "[N]".
length() {
    python3 -c 'import functools, json, sys
print([len(functools.reduce(dict.get, sys.argv[1:], json.load(sys.stdin)))])' "$@"
}

# sheet_size FILE: the cells that a workbook's first sheet spans.
sheet_size() {
    python3 -c 'import sys, zipfile
print(zipfile.ZipFile(sys.argv[1]).open("xl/worksheets/sheet1.xml").read(500))' "$1" | grep -o '<dimension[^>]*'
}

# chain N: a list of N moves, one after another.
chain() {
    seq "$1" | awk '{print $1 "," $1 + 1}'
}

# statement HEAPS MOVES END QUESTION: an exam problem, with the usual words where one is empty.
statement() {
    echo "Петя и Ваня играют в игру. Перед ними ${1:-лежит куча камней. В начале игры в куче S камней, 1 ≤ S ≤ 999}." \
        "Первый ход делает Петя. За один ход можно ${2:-добавить в кучу 1 камень или удвоить число камней в куче}." \
        "Игра завершается, когда ${3:-в куче становится не менее 1000 камней}. Побеждает тот, кто сделал последний ход."
    echo "${4:-Найдите наименьшее значение S, при котором Петя выигрывает первым ходом.}"
}
