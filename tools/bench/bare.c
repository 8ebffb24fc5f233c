/* A minimal SDL2 and OpenGL ES 2.0 program: the baseline for startup time and memory. */
#include <GLES2/gl2.h>
#include <SDL.h>

static void attach_shader(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

int main(void) {
    static const GLfloat VERTICES[] = {0, 0, 1, 0, 0, 1};
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return EXIT_FAILURE;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 2);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_Window *window = SDL_CreateWindow("bare", 0, 0, 1280, 720, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) return EXIT_FAILURE;
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, "attribute vec4 p; void main() { gl_Position = p; }");
    attach_shader(program, GL_FRAGMENT_SHADER, "void main() { gl_FragColor = vec4(1.0); }");
    glLinkProgram(program);
    glUseProgram(program);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, VERTICES);
    glEnableVertexAttribArray(0);
    while (!SDL_QuitRequested()) {
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        SDL_GL_SwapWindow(window);
    }
    return EXIT_SUCCESS;
}
