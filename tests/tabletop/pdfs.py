import io

from pypdf import PdfReader


def pages_of(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def words_on(page):
    return " ".join(page.extract_text().replace("-\n", "-").split())
