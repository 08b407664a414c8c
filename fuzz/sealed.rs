//! Puts a fuzzer's bytes under sound checksums, or it would never get past the first of them.

/// A container whose sections are taken from `input`: a kind byte, a 16-bit length, then plain bincode.
pub fn sealed(magic: &[u8; 8], mut input: &[u8]) -> std::io::Cursor<Vec<u8>> {
    let mut file = [&magic[..], &1_u32.to_le_bytes()].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let mut number = 0_u32;
    while let [kind, low, high, rest @ ..] = input {
        let (plain, rest) = rest.split_at(rest.len().min(u16::from_le_bytes([*low, *high]).into()));
        let payload = miniz_oxide::deflate::compress_to_vec(plain, 0);
        let head = [u32::from(*kind), payload.len() as u32, crc32fast::hash(&payload)]
            .map(u32::to_le_bytes)
            .concat();
        let checksum = crc32fast::hash(&[&head[..], &number.to_le_bytes()].concat());
        file.extend([&head[..], &checksum.to_le_bytes(), &payload].concat());
        (input, number) = (rest, number + 1);
    }
    std::io::Cursor::new(file)
}
