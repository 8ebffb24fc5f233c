#include "cube.h"

#include <GLES2/gl2.h>

static const char VERTEX_SHADER[] =
    "attribute vec3 position;\n"
    "uniform vec2 parameters;\n" /* x: rotation angle, y: aspect ratio */
    "varying vec3 color;\n"
    "vec2 rotate(vec2 p, float angle) {\n"
    "  return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * p;\n"
    "}\n"
    "void main() {\n"
    "  vec3 p = position;\n"
    "  p.xz = rotate(p.xz, parameters.x);\n"
    "  p.yz = rotate(p.yz, -0.5);\n"
    "  color = position * 0.4 + 0.55;\n"
    "  gl_Position = vec4(2.4 * p.x / parameters.y, 2.4 * p.y, -p.z, 6.0 - p.z);\n"
    "}\n";

static const char FRAGMENT_SHADER[] = "varying mediump vec3 color;\n"
                                      "void main() { gl_FragColor = vec4(color, 1.0); }\n";

/* All six faces as one triangle strip. */
static const GLfloat VERTEX_POSITIONS[][3] = {
    {-1, 1, 1}, {1, 1, 1},   {-1, -1, 1}, {1, -1, 1},   {1, -1, -1}, {1, 1, 1},   {1, 1, -1},
    {-1, 1, 1}, {-1, 1, -1}, {-1, -1, 1}, {-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}};

static GLint parameters_location;

static void attach_shader(GLuint program, GLenum shader_type, const char *source) {
    GLuint shader = glCreateShader(shader_type);
    glShaderSource(shader, 1, &source, 0);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

void cube_init(void) {
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, VERTEX_SHADER);
    attach_shader(program, GL_FRAGMENT_SHADER, FRAGMENT_SHADER);
    glBindAttribLocation(program, 0, "position");
    glLinkProgram(program);
    glUseProgram(program);
    parameters_location = glGetUniformLocation(program, "parameters");
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, VERTEX_POSITIONS);
    glEnableVertexAttribArray(0);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.1F, 0.13F, 0.17F, 1);
}

void cube_draw(float angle, int width, int height) {
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniform2f(parameters_location, angle, (float)width / (float)height);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, sizeof VERTEX_POSITIONS / sizeof *VERTEX_POSITIONS);
}
