"""What disks and people do to an SQLite file."""

PAGE_BYTES = 4096
SPOILS = {
    "emptied": lambda data: b"",
    "cut to one byte": lambda data: data[:1],
    "cut in half": lambda data: data[: len(data) // 2],
    "its last 1,000 bytes cut": lambda data: data[:-1000],
    "its last byte cut": lambda data: data[:-1],
    "a page zeroed": lambda data: data[: 2 * PAGE_BYTES] + bytes(PAGE_BYTES) + data[3 * PAGE_BYTES :],
    "written over": lambda data: b"my notes\n" * 99,
}
