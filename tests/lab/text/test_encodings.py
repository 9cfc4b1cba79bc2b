"""Names come through whole, however a file was saved."""

from harness import HEADER, Case, main, table

NAMES = "Zoë José Müller Søren François Åsa Niccolò Iñigo João Þóra Œuvre O’Neil Weiß".split()


def log(*names):
    return "".join(f"{name},{name},hall,{t},{t},1\r\n" for name in names for t in (0, 1))


class Encodings(Case):
    def players(self, content):
        return {row["player"] for row in table(self.ok("runs", self.write("log.csv", content)))}

    def test_one_accented_name_in_a_short_file(self):
        for encoding in "cp1252", "utf-8":
            for name in NAMES:
                with self.subTest(encoding=encoding, name=name):
                    self.assertEqual(self.players(f"{HEADER}\r\n{log(name)}".encode(encoding)), {name})
                    self.assertEqual("Windows-1252" in self.warnings, encoding == "cp1252")

    def test_unicode_with_and_without_a_mark(self):
        names = {"Zoë", "太郎", "Иван", "😀"}
        for encoding in "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be":
            for mark in "", "\ufeff":
                with self.subTest(encoding=encoding, mark=mark):
                    self.assertEqual(self.players(f"{mark}{HEADER}\r\n{log(*names)}".encode(encoding)), names)

    def test_the_first_accent_may_come_after_megabytes(self):
        plain = "".join(f"1,Ann,hall,{t},{t % 9},1\r\n" for t in range(100000))
        for encoding in "cp1252", "utf-8":
            self.assertEqual(self.players(f"{HEADER}\r\n{plain}{log('Søren')}".encode(encoding)), {"Ann", "Søren"})

    def test_joined_logs_need_not_agree(self):
        self.assertEqual(self.players(f"{HEADER}\r\n{log('Zoë')}".encode() + log("Søren").encode("cp1252")),
                         {"Zoë", "Søren"})

    def test_a_picture_whose_header_looks_like_utf16_is_not_text(self):
        self.refused(["runs", self.write("log.csv", b"GIF89a" + b"\x40\0" * 20)], "not text")


if __name__ == "__main__":
    main()
