// Functions of Rhai's library, written out so that a survey can go through them one item at a
// time. Each gives what the real one gives, or fails, which leaves the answer to the real one.
//
// A name starts with the kind of `this`, and ends in `_with` if an argument is a function.
// `ask` calls a function, without the last argument if it does not take that many.
// `text_of` makes a text of a list of letters.
// `n | 0` is `n` for a whole number, and fails for any other.
// `!(a == b)` is not `a != b` if one of them is NaN.

fn list_append(more) {
    if type_of(more) != "array" { throw; }
    this += more;
}

fn list_is_empty() { this.len() == 0 }

fn list_equals(other) {
    if this.len() != other.len() { return false; }
    for (item, i) in this {
        if !(item == other[i]) { return false; }
    }
    true
}

fn list_contains(wanted) {
    for item in this {
        if item == wanted { return true; }
    }
    false
}

fn list_index_of(wanted) {
    for (item, i) in this {
        if item == wanted { return i; }
    }
    -1
}

fn list_get(i) {
    if (i | 0) < this.len() && this.len() > 0 { this[max(i, -this.len())] }
}

fn list_set(i, item) { this[i] = item; }

fn list_insert(i, item) {
    if (i | 0) < 0 { throw; }
    this = this.extract(0, i) + [item] + this.extract(i);
}

fn list_remove(place) {
    if (place | 0) < 0 { throw; }
    let rest = [];
    let removed = ();
    for (item, i) in this {
        if i == place { removed = item; } else { rest.push(item); }
    }
    this = rest;
    removed
}

fn list_pop() {
    if !this.is_empty() { this.remove(this.len() - 1) }
}

fn list_shift() { this.remove(0) }

fn list_truncate(length) { this = this.extract(0, length); }

fn list_clear() { this = []; }

// `start` may also be a range.
fn list_extract(start) {
    if type_of(start) == "i64" { return this.extract(start, this.len()); }
    let end = if start.is_inclusive { start.end + 1 } else { start.end };
    this.extract(start.start, end - start.start)
}

fn list_extract(start, length) {
    if (start | 0) < 0 || (length | 0) < 0 { throw; }
    let part = [];
    for (item, i) in this {
        if i >= start && i - start < length { part.push(item); }
    }
    part
}

fn list_reverse() {
    let reversed = [];
    for (item, i) in this { reversed.push(this[-1 - i]); }
    this = reversed;
}

fn list_dedup() {
    let kept = [];
    let last = ();
    for item in this {
        if item == () { throw; }
        if !(item == last) { kept.push(item); }
        last = item;
    }
    this = kept;
}

// For numbers with very many values. Items that compare as equal are the same, so their order does not matter.
fn list_sort() {
    for item in this {
        let kind = type_of(item);
        if kind != type_of(this[0]) || kind != "i64" && kind != "string" { throw; }
    }
    for (item, end) in this {
        for before in 0..end {
            let i = end - before;
            let low = this[i - 1];
            let high = this[i];
            this[i - 1] = min(low, high);
            this[i] = max(low, high);
        }
    }
}

fn list_sort_desc() {
    this.sort();
    this.reverse();
}

fn list_order() {
    let copy = this;
    copy.sort();
    copy
}

fn list_order_desc() {
    let copy = this;
    copy.sort_desc();
    copy
}

fn list_order_with(by) {
    let copy = this;
    copy.sort(by);
    copy
}

fn list_order_by_with(by) { this.order(by) }

fn list_map_with(change) {
    let changed = [];
    for (item, i) in this { changed.push(ask(change, item, i)); }
    changed
}

fn list_filter_with(test) {
    let kept = [];
    for (item, i) in this {
        if ask(test, item, i) { kept.push(item); }
    }
    kept
}

fn list_retain_with(test) {
    let kept = [];
    let removed = [];
    for (item, i) in this {
        if ask(test, item, i) { kept.push(item); } else { removed.push(item); }
    }
    this = kept;
    removed
}

fn list_drain_with(test) {
    let kept = this;
    this = kept.retain(test);
    kept
}

fn list_zip_with(other, combine) {
    if type_of(other) != "array" { throw; }
    let pairs = [];
    for (item, i) in this {
        if i < other.len() { pairs.push(ask(combine, item, other[i], i)); }
    }
    pairs
}

fn list_find_map_with(change) {
    for (item, i) in this {
        let found = ask(change, item, i);
        if found != () { return found; }
    }
}

fn list_some_with(test) { this.index_of(test) >= 0 }

fn list_all_with(test) {
    for (item, i) in this {
        if !ask(test, item, i) { return false; }
    }
    true
}

fn list_index_of_with(test) {
    for (item, i) in this {
        if ask(test, item, i) { return i; }
    }
    -1
}

fn list_find_with(test) {
    for (item, i) in this {
        if ask(test, item, i) { return item; }
    }
}

fn list_reduce_with(combine) { this.reduce(combine, ()) }

fn list_reduce_with(combine, start) {
    let result = start;
    for (item, i) in this { result = ask(combine, result, item, i); }
    result
}

fn map_len() { this.keys().len() }

fn map_is_empty() { this.len() == 0 }

fn map_get(key) {
    if key in this { this[key] }
}

fn map_set(key, item) { this[key] = item; }

fn map_remove(key) {
    let item = this.get(key);
    let rest = #{};
    for other in this.keys() {
        if other != key { rest[other] = this[other]; }
    }
    this = rest;
    item
}

fn map_values() {
    let values = [];
    for key in this.keys() { values.push(this[key]); }
    values
}

// These are used for texts with very many values.

fn text_is_empty() { this.len() == 0 }

fn text_to_string() { this }

fn text_to_lower() {
    let letters = [];
    for letter in this {
        if letter > '~' { throw; }
        letters.push(letter.to_lower());
    }
    text_of(letters)
}

fn text_contains(wanted) { this.index_of(wanted) >= 0 }

// Bit `j` of `started` is set if the last letters are the first `j + 1` wanted ones.
fn text_index_of(wanted) {
    if type_of(wanted) == "char" { return this.to_chars().index_of(wanted); }
    let started = 0;
    for (letter, i) in this {
        let fits = 0;
        for (other, j) in wanted.to_chars() {
            if other == letter { fits |= 1 << j; }
        }
        started = ((started << 1) | 1) & fits;
        if (started >> (wanted.len() - 1)) == 1 { return i + 1 - wanted.len(); }
    }
    if wanted.is_empty() { throw; }
    -1
}

fn text_starts_with(start) { this.sub_string(0, start.to_chars().len()) == start }

fn text_ends_with(end) {
    let skipped = this.len() - end.to_chars().len();
    skipped >= 0 && this.sub_string(skipped) == end
}

fn text_sub_string(start) { this.sub_string(start, this.len()) }

fn text_sub_string(start, length) {
    if (start | 0) < 0 || (length | 0) < 0 { throw; }
    text_of(this.to_chars().extract(start, length))
}

// Only for one letter.
fn text_replace(old, replacement) {
    for text in [old, replacement] {
        if type_of(text) != "char" && type_of(text) != "string" { throw; }
    }
    let old = `${old}`;
    if old.len() != 1 { throw; }
    let letters = [];
    for letter in this {
        if letter == old[0] { letters += `${replacement}`.to_chars(); } else { letters.push(letter); }
    }
    this = text_of(letters);
}

// For whole numbers with very many values.
fn number_abs() { max(this, -this) }
