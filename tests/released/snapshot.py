"""Reads and changes a snapshot in place. docs/snapshots.md has the format."""

import ctypes
import io
import re


class Snapshot(io.BytesIO):
    """The file, read as far as the state of the unit in hand."""

    def __init__(self, path):
        super().__init__(path.read_bytes()[:-8])
        self.path = path
        self.header = [self.number() for _ in range(5)]
        self.version = self.header[1]
        self.results = {self.text(): self.text() for _ in range(self.number())}
        self.in_hand = self.text()
        self.start_of_state = self.tell()

    def number(self, size=8):
        return int.from_bytes(self.read(size), "little")

    def text(self):
        return self.read(self.number()).decode()

    def skip(self, size):
        self.seek(size, io.SEEK_CUR)

    def is_at_end(self):
        return self.tell() == len(self.getbuffer())

    def change(self, function, size=8):
        """Replaces the next number."""
        value = function(self.number(size))
        self.skip(-size)
        self.write(value.to_bytes(size, "little"))

    def change_counts_of_sweep(self, function, more_bits):
        assert self.number() > 0, "the sweep had not begun"
        open_items = self.number()
        assert open_items > 1, "the sweep had ended"
        self.skip(8 * open_items)
        key_words = self.number()
        limbs = self.number()
        self.change(lambda bits: min(bits + more_bits, 64 * limbs))
        for _chunk in range(self.number()):
            states = self.number()
            self.skip(8 * key_words * states)
            for _state in range(states):
                self.change(function, 8 * limbs)
        assert self.is_at_end()

    def store(self):
        """Writes the file with `results` and the state as they are now."""
        data = b"".join(map(word, [*self.header, len(self.results)]))
        for name, result in self.results.items():
            data += text(name) + text(result)
        data += text(self.in_hand) + self.getvalue()[self.start_of_state :]
        xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
        xxh3.argtypes = ctypes.c_char_p, ctypes.c_size_t
        xxh3.restype = ctypes.c_uint64
        self.path.write_bytes(data + word(xxh3(data, len(data))))


def word(number):
    return number.to_bytes(8, "little")


def text(string):
    return word(len(string.encode())) + string.encode()


# A multiple of the order of every group of symmetries, so that Burnside's mean stays whole.
SHIFT = 48


def shifted(number):
    return number + SHIFT


def shifted_digits(match):
    """Python takes only so many digits, so the last ones stand for all, without a carry."""
    head, tail = match[0][:-100], match[0][-100:]
    return head + str(shifted(int(tail))).zfill(len(tail))


def spoil_results(snapshot):
    """Other names than these paths hold choices of method."""
    for name, result in snapshot.results.items():
        if name.startswith("/") and not name.endswith("/by orbits"):
            snapshot.results[name] = re.sub(r"(?m)\d+$", shifted_digits, result)


def spoil_sweep(snapshot):
    snapshot.change_counts_of_sweep(shifted, SHIFT.bit_length())


def spoil_search(snapshot):
    snapshot.skip(8)
    assert snapshot.number() > 0, "no task was begun"
    assert snapshot.number() > 0, "nothing was counted"
    snapshot.skip(8)
    assert snapshot.number() > 0
    snapshot.change(shifted)


def spoil_profile(snapshot):
    assert snapshot.number() > 0, "no row was done"
    while not snapshot.is_at_end():
        snapshot.change(lambda residues: residues and shifted(residues))


def spoil_elimination(snapshot):
    next_node, nodes = snapshot.number(), snapshot.number()
    assert 0 < next_node < nodes, "the elimination had not begun, or had ended"
    snapshot.change(lambda product: 2 if product == 1 else 1)


def spoil_orbits(snapshot):
    assert snapshot.number() > 0, "no task was done"
    assert snapshot.number() > 0 and snapshot.number() > 0
    snapshot.change(shifted)


def spoil_resultant(snapshot):
    assert snapshot.number() > 0, "no product was done"
    for _product in range(12):
        if words := snapshot.number():
            snapshot.change(lambda coefficient: coefficient ^ 1)
            snapshot.skip(8 * (words - 1))


# Each changes the numbers of one part of a snapshot, and leaves it whole.
SPOILERS = {
    "results": spoil_results,
    "sweep": spoil_sweep,
    "search": spoil_search,
    "profile": spoil_profile,
    "elimination": spoil_elimination,
    "orbits": spoil_orbits,
    "resultant": spoil_resultant,
}
