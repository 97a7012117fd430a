//! The names of encodings that the engine's XML parser accepts and encoding_rs, which follows the web, does not.

/// The web's label, then Java's other names for it, with `-` for `_`. Seen on OpenJDK 17.
const ALIASES: &[&str] = &[
    "gbk cp936 windows-936 ms936 ms-936 x-mswin-936",
    "gb2312 euc-cn euccn x-euc-cn gb2312-80 gb2312-1980",
    "gb18030 gb18030-2022",
    "big5 ms950 windows-950 x-windows-950 big5hk big5hkscs ms950-hkscs x-ms950-hkscs",
    "euc-jp eucjp x-eucjp eucjis extended-unix-code-packed-format-for-japanese",
    "windows-31j windows-932 cswindows31j",
    "iso-2022-jp iso2022jp jis jis-encoding csjisencoding",
    "euc-kr euckr ksc5601-1987 ms949 ms-949 windows949 x-windows-949",
    "windows-874 ms874 ms-874 x-windows-874 tis620 tis620.2533 x-iso-8859-11",
    "us-ascii us default ascii7 iso646-us iso-ir-6 ansi-x3.4-1986 ibm367 cp367 csascii",
    "iso-8859-1 ibm-819",
    "iso-8859-2 cp912 ibm912 ibm-912",
    "iso-8859-3 cp913 ibm913 ibm-913",
    "iso-8859-4 cp914 ibm914 ibm-914",
    "iso-8859-5 cp915 ibm915 ibm-915",
    "iso-8859-6 cp1089 ibm1089 ibm-1089",
    "iso-8859-7 cp813 ibm813 ibm-813",
    "iso-8859-8 cp916 ibm916 ibm-916",
    "iso-8859-9 cp920 ibm920 ibm-920",
    "iso-8859-15 cp923 ibm923 ibm-923 latin0 latin9 latin-9 csisolatin0 csiso885915 iso8859-15-fdis",
    "iso-8859-16 iso8859-16 latin10 l10 iso-ir-226 csiso885916",
    "ibm866 ibm-866",
    "windows-1250 cp5346",
    "windows-1251 cp5347 ansi-1251",
    "windows-1252 cp5348 ibm1252 ibm-1252",
    "windows-1253 cp5349",
    "windows-1254 cp5350",
    "windows-1257 cp5353",
    "macintosh macroman x-macroman",
    "x-mac-cyrillic maccyrillic x-maccyrillic",
    "utf-16 utf16 unicodebig unicodelittle x-utf-16le-bom",
    "utf-16be unicodebigunmarked x-utf-16be",
    "utf-16le unicodelittleunmarked x-utf-16le",
];

/// The label by which encoding_rs knows the encoding, if it knows it at all. `declared` is in lower case.
pub fn web_label(declared: &str) -> String {
    if encoding_rs::Encoding::for_label(declared.as_bytes()).is_some() {
        return declared.to_owned();
    }
    let label = declared.replace('_', "-");
    let names = ALIASES.iter().find(|names| names.split(' ').any(|name| name == label));
    names.and_then(|names| names.split(' ').next()).map_or(label, str::to_owned)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, WINDOWS_1252};

    use super::super::XmlSource;
    use super::*;
    use crate::formats::SourceText;

    fn workflow(label: &str, name: &str) -> String {
        format!(
            "<?xml version='1.0' encoding='{label}'?><workflow><steps><step id='1' name='{name}'/></steps></workflow>"
        )
    }

    fn assert_opens_and_saves(bytes: &[u8], name: &str) {
        let source = XmlSource::from_bytes(bytes).unwrap();
        assert_eq!((source.workflow().steps[0].name.as_str(), source.bytes()), (name, bytes.to_vec()));
    }

    #[test]
    fn every_alias_leads_to_an_encoding() {
        for name in ALIASES.iter().flat_map(|names| names.split(' ')) {
            assert!(Encoding::for_label_no_replacement(web_label(name).as_bytes()).is_some(), "{name}");
        }
    }

    #[test]
    fn a_file_under_a_java_name_opens_and_is_saved_as_it_was() {
        for (label, encoding, name) in [
            ("CP936", GBK, "起草"),
            ("MS936", GBK, "起草"),
            ("EUC_CN", GBK, "起草"),
            ("MS950", BIG5, "審核"),
            ("MS949", EUC_KR, "기안"),
            ("ISO8859_1", WINDOWS_1252, "Prüfung"),
        ] {
            assert_opens_and_saves(&encoding.encode(&workflow(label, name)).0, name);
        }
        let error = XmlSource::from_bytes(workflow("Klingon", "a").as_bytes()).unwrap_err();
        assert!(error.cause.english().contains("klingon"));
    }

    #[test]
    fn utf_16_without_a_mark_opens_and_is_saved_as_it_was() {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = workflow("UTF-16", "起草").encode_utf16().flat_map(to_bytes).collect();
            assert_opens_and_saves(&bytes, "起草");
        }
    }
}
