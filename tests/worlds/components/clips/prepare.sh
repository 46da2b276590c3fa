# Twelve bytes at eight a second.
printf 'RIFF\0\0\0\0WAVEfmt \20\0\0\0\1\0\1\0\10\0\0\0\10\0\0\0\1\0\10\0data\14\0\0\0twelve bytes' >Assets/Wave
# 250 samples at 100 a second.
printf 'OggS\0 the rest of a header..\1vorbis\0\0\0\0\1\144\0\0\0OggS\0\4\372\0\0\0\0\0\0\0' >Assets/Ogg
# An empty tag, then two frames of 96 bytes and 1,152 samples, at 48,000 a second.
{
    printf 'ID3\0\0\0\0\0\0\0'
    for _ in 1 2; do
        printf '\377\373\24'
        head -c 93 /dev/zero
    done
} >Assets/Mp3
