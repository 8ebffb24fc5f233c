/* The 3D scene of the example hosts: a rotating cube. It does not depend on Segue. */
#ifndef EXAMPLES_CUBE_H
#define EXAMPLES_CUBE_H

/* Sets the GL state once. Segue guarantees that segue_render preserves that state. */
void cube_init(void);
void cube_draw(float angle, int width, int height);

#endif
