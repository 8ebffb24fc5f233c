/* Detects truncated sound files, which libsndfile accepts as shorter sounds. */
#ifndef SEG_SOUND_TRUNCATION_H
#define SEG_SOUND_TRUNCATION_H

#include "runtime/sound/sound.h"

/* `reader` must be newly opened, and its position is unspecified afterward. Returns true for an MP3
 * file that does not declare its size. */
bool seg_sound_is_complete(const seg_sound_reader *reader);

/* Call before opening `file`: libsndfile 1.2 leaks memory on a truncated Vorbis header. */
bool seg_is_truncated_ogg(const seg_bytes *file);

#endif
