# The start of every fake bot. It adds its process id to the file named by its argument, if there is one,
# and answers the hello.
pids=${1:-/dev/null}
echo $$ >>"$pids"
read -r _
echo '{"name": "fake"}'
