# Copies the events of `go test -json` to `log_path`, and prints what `go test` would have printed without -json.
# Text is buffered as JSON, in one array element for each line: appending to a string takes quadratic time in mawk.

# Returns the value of the field that `match` has just found, which has a name of `name_length` characters.
function get_matched_value(name_length) {
  return RSTART ? substr($0, RSTART + name_length + 4, RLENGTH - name_length - 5) : ""
}

function decode(text,    result, position, size, code) {
  result = ""
  while ((position = index(text, "\\")) > 0) {
    size = substr(text, position + 1, 1) == "u" ? 5 : 1
    code = substr(text, position + 1, size)
    result = result substr(text, 1, position - 1) (code in ESCAPES ? ESCAPES[code] : size == 1 ? code : "\\" code)
    text = substr(text, position + size + 1)
  }
  return result text
}

function append_line(key, text) {
  lines[key, ++line_counts[key]] = text
}

# Empties the buffer `key`, after appending its lines to the buffer `target` or printing them if `is_printed`.
function drain_buffer(key, target, is_printed,    count, i) {
  count = line_counts[key]
  for (i = 0; i <= count; i++) {
    if (!((key, i) in lines)) continue
    if (target != "") append_line(target, lines[key, i])
    else if (is_printed) printf "%s", decode(lines[key, i])
    delete lines[key, i]
  }
  delete line_counts[key]
}

BEGIN {
  ESCAPES["n"] = "\n"; ESCAPES["t"] = "\t"; ESCAPES["r"] = "\r"; ESCAPES["u001b"] = "\033"
  ESCAPES["u003c"] = "<"; ESCAPES["u003e"] = ">"; ESCAPES["u0026"] = "&"
}

{ print >> log_path; fflush(log_path) }

!/^[{]"/ { print; fflush(); next }

{
  match($0, /"Action":"[^"]*"/); action = get_matched_value(6)
  match($0, /"Package":"[^"]*"/); package = get_matched_value(7)
  match($0, /"Test":"([^"\\]|\\.)*"/); test = get_matched_value(4)
  match($0, /"Output":"([^"\\]|\\.)*"/); text = get_matched_value(6)
  key = package SUBSEP test
  has_ended = action ~ /^(pass|fail|skip)$/
  if (action == "build-output") printf "%s", decode(text) > "/dev/stderr"
  else if (is_verbose) printf "%s", decode(text)
  else if (test == "" && action == "output") {
    append_line(package, last_line[package])
    last_line[package] = text
  } else if (test == "" && has_ended) {
    drain_buffer(package, "", action == "fail" || !has_packages)
    # The tests that did not end.
    for (key in line_counts) if (index(key, package SUBSEP) == 1) drain_buffer(key, "", 1)
    printf "%s", decode(last_line[package])
    delete last_line[package]
  } else if (text ~ /^ *--- FAIL: /) lines[key, 0] = lines[key, 0] text
  else if (action == "output" && text !~ /^=== /) append_line(key, text)
  else if (has_ended) drain_buffer(key, action == "fail" ? package : "", 0)
  fflush()
}
