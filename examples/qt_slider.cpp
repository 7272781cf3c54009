// Blurs a picture in a QOpenGLWidget by the radius on a slider. Undocking the widget (drag it, or
// press Ctrl+U) makes Qt replace its GL context; the chain and the uploaded picture stay.
//
//     c++ -std=c++17 -fPIC qt_slider.cpp $(pkg-config --cflags --libs filterscope Qt6OpenGLWidgets)
//     ./a.out photo.jpg
#include <filterscope/filterscope.h>

#include <QApplication>
#include <QDockWidget>
#include <QMainWindow>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QOpenGLTextureBlitter>
#include <QOpenGLWidget>
#include <QShortcut>
#include <QSlider>

#include <cstdlib>
#include <optional>

namespace
{

class BlurView : public QOpenGLWidget
{
  public:
    explicit BlurView(QImage picture)
    {
        picture.convertTo(QImage::Format_RGBA8888);
        fsc_frame pixels{};
        pixels.pixels = picture.bits();
        pixels.stride = static_cast<size_t>(picture.bytesPerLine());
        pixels.width = picture.width();
        pixels.height = picture.height();
        pixels.opaque = fsc_frame_scan_opaque(&pixels);

        // The picture goes to the GPU once, so a new radius costs only the blur.
        check(fsc_chain_parse("box=radius=0", &chain, &error));
        check(fsc_context_create(nullptr, &filters, &error));
        check(fsc_frame_create(filters, pixels.width, pixels.height, fsc_context_memory(filters),
                               &source, &error));
        check(fsc_run(filters, nullptr, &pixels, &source, nullptr, &error));
    }

    ~BlurView() override
    {
        releaseGL();
        fsc_frame_destroy(&source);
        fsc_context_destroy(filters);
        fsc_chain_destroy(chain);
    }

    void setRadius(int radius)
    {
        check(fsc_chain_set(chain, 0, "radius", radius, &error));
        update();
    }

    QSize sizeHint() const override
    {
        return QSize(source.width, source.height).boundedTo(QSize(1200, 800));
    }

  protected:
    // Qt calls this again for each new context.
    void initializeGL() override
    {
        auto loader = [](const char *name) {
            return QOpenGLContext::currentContext()->getProcAddress(name);
        };
        check(fsc_gl_create(loader, filters, nullptr, &gl, &error));
        check(fsc_gl_image_create(gl, nullptr, &image, &error));
        blitter.emplace().create();
        ending =
            connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &BlurView::releaseGL);
        qInfo("route: %s", fsc_route_name(fsc_gl_route(gl)));
    }

    // Shows the picture from its top left corner, pixel for pixel.
    void paintGL() override
    {
        check(fsc_gl_write(gl, chain, &source, image, nullptr, &error));
        context()->functions()->glClear(GL_COLOR_BUFFER_BIT);
        blitter->bind();
        for (int index = 0; index < fsc_gl_image_tile_count(image); index++) {
            const fsc_gl_tile *tile = fsc_gl_image_tile(image, index);
            QRectF place(tile->x, tile->y, tile->width, tile->height);
            blitter->blit(tile->texture, QOpenGLTextureBlitter::targetTransform(place, rect()),
                          QOpenGLTextureBlitter::OriginTopLeft);
        }
        blitter->release();
    }

  private:
    void releaseGL()
    {
        disconnect(ending);
        makeCurrent();
        fsc_gl_destroy(gl);
        gl = nullptr;
        blitter.reset();
        doneCurrent();
    }

    void check(fsc_status status) const
    {
        if (status != FSC_OK) {
            qCritical("qt_slider: %s", error.message);
            std::_Exit(1);
        }
    }

    fsc_error error{};
    fsc_chain *chain = nullptr;
    fsc_context *filters = nullptr;
    fsc_frame source{};
    fsc_gl *gl = nullptr;
    fsc_gl_image *image = nullptr;
    std::optional<QOpenGLTextureBlitter> blitter; // one serves only one context
    QMetaObject::Connection ending;
};

} // namespace

int main(int count, char **arguments)
{
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    QApplication application(count, arguments);
    QImage picture(QApplication::arguments().value(1));
    if (picture.isNull()) {
        qCritical("usage: qt_slider IMAGE, in a format that Qt reads");
        return 2;
    }

    QMainWindow window;
    auto *view = new BlurView(picture);
    auto *dock = new QDockWidget("Box blur");
    auto *slider = new QSlider(Qt::Horizontal);
    dock->setWidget(view);
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetFloatable);
    slider->setRange(0, 50);
    window.addDockWidget(Qt::TopDockWidgetArea, dock);
    window.setCentralWidget(slider);
    QObject::connect(slider, &QSlider::valueChanged, view, &BlurView::setRadius);
    auto undock = [dock] { dock->setFloating(!dock->isFloating()); };
    new QShortcut(QKeySequence("Ctrl+U"), &window, undock, Qt::ApplicationShortcut);
    new QShortcut(QKeySequence("Esc"), &window, QApplication::quit, Qt::ApplicationShortcut);
    slider->setFocus();
    window.show();
    return QApplication::exec();
}
