# Usage: bare-pipes.sh SOLUTION INTERACTOR. Joins the two by pipes, and does nothing else.
set -e
mkfifo replies
"$1" < replies | "$2" > replies
rm replies
