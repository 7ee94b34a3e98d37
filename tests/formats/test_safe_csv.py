from nbapp.formats.safe_csv import csv_bytes


def test_a_download_has_a_byte_order_mark_and_no_formula():
    data = csv_bytes(["city", "points"], [["Łódź", -1], ["=1+1", None]])

    assert data == b"\xef\xbb\xbf" + "city,points\nŁódź,-1\n'=1+1,\n".encode()
