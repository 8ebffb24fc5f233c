/* The OpenGL ES 2.0 functions in use, loaded for each runtime through the host's loader. */
#ifndef SEG_GLES2_API_H
#define SEG_GLES2_API_H

#include "runtime/base/env.h"

#define GL_GLES_PROTOTYPES 0
#include <GLES3/gl3.h>

#define SEG_GL_FUNCTIONS(X)                                                                        \
    X(ACTIVETEXTURE, ActiveTexture)                                                                \
    X(ATTACHSHADER, AttachShader)                                                                  \
    X(BINDATTRIBLOCATION, BindAttribLocation)                                                      \
    X(BINDBUFFER, BindBuffer)                                                                      \
    X(BINDFRAMEBUFFER, BindFramebuffer)                                                            \
    X(BINDRENDERBUFFER, BindRenderbuffer)                                                          \
    X(BINDTEXTURE, BindTexture)                                                                    \
    X(BLENDEQUATION, BlendEquation)                                                                \
    X(BLENDEQUATIONSEPARATE, BlendEquationSeparate)                                                \
    X(BLENDFUNCSEPARATE, BlendFuncSeparate)                                                        \
    X(BUFFERDATA, BufferData)                                                                      \
    X(CHECKFRAMEBUFFERSTATUS, CheckFramebufferStatus)                                              \
    X(CLEAR, Clear)                                                                                \
    X(CLEARCOLOR, ClearColor)                                                                      \
    X(CLEARDEPTHF, ClearDepthf)                                                                    \
    X(COLORMASK, ColorMask)                                                                        \
    X(COMPILESHADER, CompileShader)                                                                \
    X(CREATEPROGRAM, CreateProgram)                                                                \
    X(CREATESHADER, CreateShader)                                                                  \
    X(CULLFACE, CullFace)                                                                          \
    X(DELETEBUFFERS, DeleteBuffers)                                                                \
    X(DELETEFRAMEBUFFERS, DeleteFramebuffers)                                                      \
    X(DELETEPROGRAM, DeleteProgram)                                                                \
    X(DELETERENDERBUFFERS, DeleteRenderbuffers)                                                    \
    X(DELETESHADER, DeleteShader)                                                                  \
    X(DELETETEXTURES, DeleteTextures)                                                              \
    X(DEPTHFUNC, DepthFunc)                                                                        \
    X(DEPTHMASK, DepthMask)                                                                        \
    X(DEPTHRANGEF, DepthRangef)                                                                    \
    X(DISABLE, Disable)                                                                            \
    X(DISABLEVERTEXATTRIBARRAY, DisableVertexAttribArray)                                          \
    X(DRAWARRAYS, DrawArrays)                                                                      \
    X(DRAWELEMENTS, DrawElements)                                                                  \
    X(ENABLE, Enable)                                                                              \
    X(ENABLEVERTEXATTRIBARRAY, EnableVertexAttribArray)                                            \
    X(FRAMEBUFFERRENDERBUFFER, FramebufferRenderbuffer)                                            \
    X(FRAMEBUFFERTEXTURE2D, FramebufferTexture2D)                                                  \
    X(FRONTFACE, FrontFace)                                                                        \
    X(GENBUFFERS, GenBuffers)                                                                      \
    X(GENERATEMIPMAP, GenerateMipmap)                                                              \
    X(GENFRAMEBUFFERS, GenFramebuffers)                                                            \
    X(GENRENDERBUFFERS, GenRenderbuffers)                                                          \
    X(GENTEXTURES, GenTextures)                                                                    \
    X(GETACTIVEUNIFORM, GetActiveUniform)                                                          \
    X(GETBOOLEANV, GetBooleanv)                                                                    \
    X(GETFLOATV, GetFloatv)                                                                        \
    X(GETINTEGERV, GetIntegerv)                                                                    \
    X(GETPROGRAMINFOLOG, GetProgramInfoLog)                                                        \
    X(GETPROGRAMIV, GetProgramiv)                                                                  \
    X(GETSHADERINFOLOG, GetShaderInfoLog)                                                          \
    X(GETSHADERIV, GetShaderiv)                                                                    \
    X(GETSTRING, GetString)                                                                        \
    X(GETUNIFORMLOCATION, GetUniformLocation)                                                      \
    X(GETVERTEXATTRIBIV, GetVertexAttribiv)                                                        \
    X(GETVERTEXATTRIBPOINTERV, GetVertexAttribPointerv)                                            \
    X(ISENABLED, IsEnabled)                                                                        \
    X(LINKPROGRAM, LinkProgram)                                                                    \
    X(PIXELSTOREI, PixelStorei)                                                                    \
    X(READPIXELS, ReadPixels)                                                                      \
    X(RENDERBUFFERSTORAGE, RenderbufferStorage)                                                    \
    X(SCISSOR, Scissor)                                                                            \
    X(SHADERSOURCE, ShaderSource)                                                                  \
    X(TEXIMAGE2D, TexImage2D)                                                                      \
    X(TEXPARAMETERI, TexParameteri)                                                                \
    X(TEXSUBIMAGE2D, TexSubImage2D)                                                                \
    X(UNIFORM1FV, Uniform1fv)                                                                      \
    X(UNIFORM1IV, Uniform1iv)                                                                      \
    X(UNIFORM2FV, Uniform2fv)                                                                      \
    X(UNIFORM2IV, Uniform2iv)                                                                      \
    X(UNIFORM3FV, Uniform3fv)                                                                      \
    X(UNIFORM3IV, Uniform3iv)                                                                      \
    X(UNIFORM4FV, Uniform4fv)                                                                      \
    X(UNIFORM4IV, Uniform4iv)                                                                      \
    X(UNIFORMMATRIX2FV, UniformMatrix2fv)                                                          \
    X(UNIFORMMATRIX3FV, UniformMatrix3fv)                                                          \
    X(UNIFORMMATRIX4FV, UniformMatrix4fv)                                                          \
    X(USEPROGRAM, UseProgram)                                                                      \
    X(VERTEXATTRIBPOINTER, VertexAttribPointer)                                                    \
    X(VIEWPORT, Viewport)

/* Used only to save, reset and restore the host's ES 3 state, if the context supports ES 3. */
#define SEG_GL_ES3_FUNCTIONS(X)                                                                    \
    X(BINDSAMPLER, BindSampler)                                                                    \
    X(BINDVERTEXARRAY, BindVertexArray)                                                            \
    X(VERTEXATTRIBDIVISOR, VertexAttribDivisor)                                                    \
    X(VERTEXATTRIBIPOINTER, VertexAttribIPointer)

typedef struct seg_gl {
#define SEG_GL_MEMBER(upper, name) PFNGL##upper##PROC name;
    SEG_GL_FUNCTIONS(SEG_GL_MEMBER)
    SEG_GL_ES3_FUNCTIONS(SEG_GL_MEMBER)
#undef SEG_GL_MEMBER
    bool is_es3;
} seg_gl;

[[nodiscard]] bool seg_gl_load_functions(seg_env *env, seg_gl *gl, segue_gl_loader_fn loader,
                                         void *loader_user);

#endif
