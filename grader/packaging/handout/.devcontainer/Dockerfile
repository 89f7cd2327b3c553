FROM debian:12
ENV LANG=C.UTF-8
COPY install-packages packages.sh /opt/kit/grader/scripts/
RUN bash /opt/kit/grader/scripts/install-packages ca-certificates clang-tidy git less openssh-client procps
RUN useradd --create-home --shell /bin/bash student
