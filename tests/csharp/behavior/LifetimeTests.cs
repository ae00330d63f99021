using System;
using System.IO;
using System.Threading;

namespace Zeno.Tests
{
    internal static class LifetimeTests
    {
        [Test]
        public static void AHandlersExceptionWaitsUntilTheLibraryHasReturned()
        {
            using var server = new Server();
            using Client client = server.Join();
            ulong failedTick = 0, finishedTick = 0;
            void Fail(ulong tick)
            {
                client.BeforeTick -= Fail;
                failedTick = tick;
                throw new InvalidDataException("from a handler");
            }
            client.BeforeTick += Fail;
            client.AfterTick += tick => finishedTick = tick;

            Exception thrown = Check.Throws<InvalidDataException>(() => client.Until(() => false));
            Check.Equal(thrown.Message, "from a handler");
            Check.That(finishedTick >= failedTick, "the exception cut the library's tick short");
            client.Until(() => finishedTick > failedTick + 10);
        }

        [Test]
        public static void TheLogArrivesAndItsHandlerMayThrow()
        {
            using var server = new Server("--set timeout=2");
            using Client client = server.Join(options => options.LinkCanChange = true);
            client.Logged += line => throw new InvalidDataException(line);
            Check.That(client.TrySetLink(new Link { LossPercent = 100 }));
            Exception thrown = Check.Throws<InvalidDataException>(() => client.Until(() => false));
            Check.That(thrown.Message.Contains("trying to resume"), thrown.Message);
            Check.Equal(client.Status.State, ClientState.Reconnecting);
        }

        [Test]
        public static void AHandlerMayDisposeButNotUpdate()
        {
            using var server = new Server();
            using Client client = server.Join();
            void Reenter(ulong _) => client.Update();
            client.BeforeTick += Reenter;
            Exception thrown = Check.Throws<InvalidOperationException>(() => client.Until(() => false));
            Check.That(thrown.Message.Contains("must not update"));
            client.BeforeTick -= Reenter;

            client.BeforeTick += _ => client.Dispose();
            client.Until(() => client.IsDisposed);
            Check.Throws<ObjectDisposedException>(client.Update);
            Check.Throws<ObjectDisposedException>(() => _ = client.Status);
        }

        [Test]
        public static void DisposingSaysGoodbyeAndAbortingDoesNot()
        {
            using var server = new Server("--set timeout=60");
            using Client witness = server.Join();
            server.Join(options => options.Name = "aborted").Abort();
            server.Join(options => options.Name = "disposed").Dispose();
            MatchEvent left = default;
            witness.Until(() => witness.TryPollEvent(out left) && left.Type == MatchEventType.Leave);
            Check.Equal(left.Name.ToString(), "disposed");
        }

        [Test]
        public static void CallbacksSurviveACollectionAndAForgottenClientDoesNot()
        {
            using var server = new Server();
            WeakReference? forgotten = null;
            // Mono scans stacks conservatively, so the client must never be on this thread's.
            var thread = new Thread(() => forgotten = new WeakReference(server.Connect()));
            thread.Start();
            thread.Join();

            using Client client = server.Join();
            int ticks = 0;
            client.AfterTick += _ =>
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
                ticks++;
            };
            client.Until(() => ticks >= 5 && !forgotten!.IsAlive);
        }
    }
}
