// How long a sound file plays, which scripts use to time their events.
#ifndef MODEL_UDON_LOAD_FORMAT_CLIP_H
#define MODEL_UDON_LOAD_FORMAT_CLIP_H

// In seconds; 0 unless the file can be read as WAV, Ogg Vorbis or MP3.
double unity_clip_length(const char *path);

#endif
